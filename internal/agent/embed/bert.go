package embed

import (
	"encoding/binary"
	"fmt"
	"math"

	"github.com/nlpodyssey/safetensors"
	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"
)

// The shape of all-MiniLM-L6-v2.
const (
	width     = 384
	depth     = 6
	heads     = 12
	headWidth = width / heads
	maxTokens = 256
)

// affine is a weight and a bias: a dense layer, or the scale and shift of a layer norm.
type affine struct{ weight, bias []float32 }

type layer struct{ query, key, value, merge, mergeNorm, widen, narrow, narrowNorm affine }

// bert is the encoder's weights. Matrices are row-major, a row for each token.
type bert struct {
	word, position, segment []float32
	inputNorm               affine
	layers                  [depth]layer
}

// parseWeights reads a file whose checksum has been verified, so its tensors have the shapes above.
func parseWeights(data []byte) (*bert, error) {
	file, err := safetensors.Deserialize(data)
	if err != nil {
		return nil, err
	}
	tensor := func(name string) []float32 {
		view, ok := file.Tensor(name)
		if !ok {
			err = fmt.Errorf("no tensor %s", name)
		}
		raw := view.Data()
		values := make([]float32, len(raw)/4)
		for i := range values {
			values[i] = math.Float32frombits(binary.LittleEndian.Uint32(raw[4*i:]))
		}
		return values
	}
	pair := func(name string) affine { return affine{tensor(name + ".weight"), tensor(name + ".bias")} }
	m := &bert{
		word:      tensor("embeddings.word_embeddings.weight"),
		position:  tensor("embeddings.position_embeddings.weight"),
		segment:   tensor("embeddings.token_type_embeddings.weight"),
		inputNorm: pair("embeddings.LayerNorm"),
	}
	for i := range m.layers {
		at := fmt.Sprintf("encoder.layer.%d.", i)
		m.layers[i] = layer{
			pair(at + "attention.self.query"), pair(at + "attention.self.key"), pair(at + "attention.self.value"),
			pair(at + "attention.output.dense"), pair(at + "attention.output.LayerNorm"),
			pair(at + "intermediate.dense"), pair(at + "output.dense"), pair(at + "output.LayerNorm"),
		}
	}
	return m, err
}

// encode returns the sum of the tokens' final states, which points the same way as their mean.
func (m *bert) encode(ids []int) []float32 {
	n := len(ids)
	x := make([]float32, n*width)
	for t, id := range ids {
		for j := range width {
			x[t*width+j] = m.word[id*width+j] + m.segment[j]
		}
	}
	m.inputNorm.addAndNormalize(x, m.position)
	for _, l := range m.layers {
		l.mergeNorm.addAndNormalize(x, l.merge.apply(l.attend(x, n), n))
		wide := l.widen.apply(x, n)
		for i, v := range wide { // GELU
			wide[i] = v * float32(0.5+0.5*math.Erf(float64(v)/math.Sqrt2))
		}
		l.narrowNorm.addAndNormalize(x, l.narrow.apply(wide, n))
	}
	sum := make([]float32, width)
	for i, v := range x {
		sum[i%width] += v
	}
	return sum
}

func (l layer) attend(x []float32, n int) []float32 {
	q := l.query.apply(x, n)
	k := l.key.apply(x, n)
	v := l.value.apply(x, n)
	out := make([]float32, n*width)
	scores := make([]float32, n*n)
	scale := float32(1 / math.Sqrt(headWidth))
	for at := 0; at < width; at += headWidth {
		gonum.Implementation{}.Sgemm(blas.NoTrans, blas.Trans, n, n, headWidth, scale, q[at:], width, k[at:], width, 0, scores, n)
		for t := range n {
			softmax(scores[t*n:][:n])
		}
		gonum.Implementation{}.Sgemm(blas.NoTrans, blas.NoTrans, n, headWidth, n, 1, scores, n, v[at:], width, 0, out[at:], width)
	}
	return out
}

// apply is the dense layer on n rows.
func (a affine) apply(x []float32, n int) []float32 {
	in := len(x) / n
	out := len(a.bias)
	y := make([]float32, 0, n*out)
	for range n {
		y = append(y, a.bias...)
	}
	gonum.Implementation{}.Sgemm(blas.NoTrans, blas.Trans, n, out, in, 1, x, in, a.weight, in, 1, y, out)
	return y
}

// addAndNormalize replaces each row of x with the layer norm of x + delta.
func (a affine) addAndNormalize(x, delta []float32) {
	for at := 0; at < len(x); at += width {
		row := x[at:][:width]
		var sum, squares float64
		for j := range row {
			row[j] += delta[at+j]
			sum += float64(row[j])
			squares += float64(row[j]) * float64(row[j])
		}
		mean := sum / width
		deviation := math.Sqrt(squares/width - mean*mean + 1e-12)
		for j, v := range row {
			row[j] = float32((float64(v)-mean)/deviation)*a.weight[j] + a.bias[j]
		}
	}
}

func softmax(row []float32) {
	top := row[0]
	sum := float32(0)
	for _, v := range row {
		top = max(top, v)
	}
	for i, v := range row {
		row[i] = float32(math.Exp(float64(v - top)))
		sum += row[i]
	}
	for i := range row {
		row[i] /= sum
	}
}
