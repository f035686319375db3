package screen

import "testing"

func TestTheWallsKeyDrawsTheTilesAgain(t *testing.T) {
	s := opened(sorting(t, 1, 1))
	s.clickAt(0, 0)
	before := s.tiles[0].scene
	s.Do(ToggleWalls)
	s.clickAt(0, 0)
	if after := s.tiles[0].scene; !s.tiles[0].shot.seeThrough || len(after.Items) <= len(before.Items) {
		t.Error("the tray's walls were not parted from its floor")
	}
}
