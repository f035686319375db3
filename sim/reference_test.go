package sim_test

import (
	"encoding/csv"
	"math"
	"math/rand/v2"
	"os"
	"strconv"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scenarios/scenarios/sim"
)

// figures returns the rows of a table in testdata, without its heading.
func figures(t *testing.T, name string) (rows [][]float64) {
	t.Helper()
	file, err := os.Open("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	records, err := csv.NewReader(file).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, record := range records[1:] {
		row := make([]float64, len(record))
		for i, field := range record {
			if row[i], err = strconv.ParseFloat(field, 64); err != nil {
				t.Fatal(err)
			}
		}
		rows = append(rows, row)
	}
	return rows
}

func TestTheHandReachesEveryPoseWhateverCameBefore(t *testing.T) {
	poses := figures(t, "panda-reach.csv")
	random := rand.New(rand.NewPCG(1, 2))
	for _, full := range []bool{false, true} {
		w := world(t, sim.Scene{FullContact: full})
		for range 3 {
			for _, i := range random.Perm(len(poses)) {
				p := poses[i]
				at, rotation := sim.Vec(p[:3]), mgl64.Quat{W: p[3], V: sim.Vec(p[4:])}
				job := run(w, sim.MoveTo(at).Oriented(rotation))
				robot, _ := w.Snapshot().Robot("panda")
				miss, agreement := robot.Hand.Pos.Sub(at).Len(), math.Abs(robot.HandRotation().Dot(rotation))
				if job.Err != nil || miss > 1e-4 || agreement < 1-1e-5 {
					t.Errorf("full contact %v, pose %d: %.4f m off, agreement %.6f: %v", full, i, miss, agreement, job.Err)
				}
			}
		}
	}
}

func TestContactAgreesWithPyBullet(t *testing.T) {
	verdicts := map[bool]int{}
	for i, row := range figures(t, "panda-contact.csv") {
		size, distance := sim.Vec(row[10:13]), row[14]
		if math.Abs(distance) <= 0.004 {
			continue
		}
		box := sim.Body{Name: "box", Fixed: true, Size: size, Pos: sim.Vec(row[7:10]).Sub(sim.Vec{0, 0, size[2] / 2}), Yaw: row[13]}
		w := world(t, sim.Scene{FullContact: true, Bodies: []sim.Body{box}})
		w.PutArm(sim.Joints(row[:7]))
		depth := 0.0
		for found := range w.Snapshot().Intrusions(0) {
			if found.Obstacle == "box" {
				depth = max(depth, found.Depth)
			}
		}
		want := distance < 0
		shallow := want && distance > -0.02 // The depth of a deep contact is only an estimate.
		verdicts[want]++
		if w.LinksMeet("box") != want || (depth > 0) != want || shallow && math.Abs(depth+distance) > 0.004 {
			t.Errorf("row %d: contact %v, %.4f deep; PyBullet's distance is %.4f", i, w.LinksMeet("box"), depth, distance)
		}
	}
	if verdicts[true] < 50 || verdicts[false] < 50 {
		t.Errorf("too few rows of a kind: %v", verdicts)
	}
}
