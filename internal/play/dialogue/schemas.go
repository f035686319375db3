package dialogue

import (
	"encoding/json"
	"reflect"
	"sync"

	"github.com/scenarios/scenarios/scenario"
)

// These bound the memory of schemas, since a vocabulary or an author can make new tools for every task.
const (
	mostNames    = 1024
	mostVariants = 32
)

type knownSchema struct {
	params scenario.Params
	schema json.RawMessage
}

var schemas struct {
	sync.Mutex
	byName map[string][]knownSchema
}

// schemaOf returns a tool's schema, which the caller must leave as it is. Making one costs as much as a call, so each is remembered.
func schemaOf(s scenario.Signature) json.RawMessage {
	schemas.Lock()
	defer schemas.Unlock()
	variants := schemas.byName[s.Name]
	for _, known := range variants {
		if reflect.DeepEqual(known.params, s.Params) {
			return known.schema
		}
	}
	if schemas.byName == nil || len(schemas.byName) >= mostNames {
		schemas.byName = map[string][]knownSchema{}
	}
	if len(variants) >= mostVariants {
		variants = variants[1:]
	}
	schema := s.Params.Schema()
	schemas.byName[s.Name] = append(variants, knownSchema{s.Params, schema})
	return schema
}
