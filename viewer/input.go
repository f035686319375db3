package viewer

import (
	"time"
	"unicode"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/scenarios/scenarios/internal/draw/screen"
)

// Letters and signs are read as characters, so that they work on any keyboard layout.
var characters = map[rune]screen.Action{
	'r': screen.ResetView,
	'l': screen.ToggleLabels,
	'g': screen.ToggleGuides,
	'x': screen.ToggleWalls,
	'?': screen.ToggleHelp,
	'-': screen.Slower,
	'+': screen.Faster,
	'=': screen.Faster,
}

var keys = [...]struct {
	key     ebiten.Key
	action  screen.Action
	repeats bool
}{
	{ebiten.KeySpace, screen.PlayOrPause, false},
	{ebiten.KeyArrowLeft, screen.FrameBack, true},
	{ebiten.KeyArrowRight, screen.FrameOn, true},
	{ebiten.KeyArrowUp, screen.CallBack, false},
	{ebiten.KeyArrowDown, screen.CallOn, false},
	{ebiten.KeyHome, screen.ToStart, false},
	{ebiten.KeyEnd, screen.ToEnd, false},
	{ebiten.KeyTab, screen.NextEnv, false},
	{ebiten.KeyEscape, screen.Back, false},
}

// closeKey reports Ctrl+W or Cmd+W. A bare letter would not do, since a closed window cannot open again.
func closeKey() bool {
	return inpututil.IsKeyJustPressed(ebiten.KeyW) && (ebiten.IsKeyPressed(ebiten.KeyControl) || ebiten.IsKeyPressed(ebiten.KeyMeta))
}

// input reads the keyboard and the mouse.
type input struct {
	typed    []rune
	repeatAt time.Time // when a held key next acts
}

func (in *input) send(to *screen.Screen, scale float64, now time.Time) {
	in.typed = ebiten.AppendInputChars(in.typed[:0])
	for _, r := range in.typed {
		if action, ok := characters[unicode.ToLower(r)]; ok {
			to.Do(action)
		}
	}
	for _, k := range keys {
		if inpututil.IsKeyJustPressed(k.key) {
			to.Do(k.action)
			in.repeatAt = now.Add(350 * time.Millisecond)
		} else if k.repeats && ebiten.IsKeyPressed(k.key) && now.After(in.repeatAt) {
			to.Do(k.action)
			in.repeatAt = now.Add(40 * time.Millisecond)
		}
	}
	x, y := ebiten.CursorPosition()
	_, wheel := ebiten.Wheel()
	other := ebiten.IsMouseButtonPressed(ebiten.MouseButtonRight) || ebiten.IsMouseButtonPressed(ebiten.MouseButtonMiddle)
	to.Point(screen.Pointer{
		X:     float64(x) / scale,
		Y:     float64(y) / scale,
		Down:  other || ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft),
		Pan:   other || ebiten.IsKeyPressed(ebiten.KeyShift),
		Wheel: wheel,
	})
}
