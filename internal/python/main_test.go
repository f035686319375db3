package python_test

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/scenarios/scenarios/cli"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"scenarios": cli.Main}) }
