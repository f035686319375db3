package dialogue

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"image"
	"image/png"
	"slices"
)

// Picture is what one camera saw. Its JSON is that of a frame in the result of kit.Observe.
type Picture struct {
	Camera string `json:"name"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	RGB    []byte `json:"rgb"` // three bytes a pixel, in row order
}

// picturesIn returns the pictures in a result's data.
func picturesIn(data []byte) []Picture {
	var observation struct{ Cameras []Picture }
	if !bytes.Contains(data, []byte(`"cameras"`)) || json.Unmarshal(data, &observation) != nil {
		return nil
	}
	return slices.DeleteFunc(observation.Cameras, func(p Picture) bool {
		return p.Width < 1 || p.Height < 1 || max(p.Width, p.Height) > len(p.RGB) || len(p.RGB) != 3*p.Width*p.Height
	})
}

// PNG returns the picture as the bytes of a PNG file.
func (p Picture) PNG() []byte {
	pixels := image.NewRGBA(image.Rect(0, 0, p.Width, p.Height))
	for i := range p.Width * p.Height {
		copy(pixels.Pix[4*i:], p.RGB[3*i:3*i+3])
		pixels.Pix[4*i+3] = 255
	}
	var file bytes.Buffer
	_ = png.Encode(&file, pixels) // it is written to memory, and has a size
	return file.Bytes()
}

// DataURL returns the picture as a chat's message holds it.
func (p Picture) DataURL() string {
	return "data:image/png;base64," + base64.StdEncoding.EncodeToString(p.PNG())
}
