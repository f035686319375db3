package sim

// Look names what a body is drawn as, scaled to its Size and painted in its Color, if it has one.
// The zero Look draws its plain Shape.
type Look string

// The looks. A banana, book, pen or pair of trousers lies along the body's longer side.
const (
	LookButton      Look = "button"
	LookApple       Look = "apple"
	LookOrange      Look = "orange"
	LookBanana      Look = "banana"
	LookMug         Look = "mug" // its handle sticks out along +x
	LookCapsule     Look = "capsule"
	LookCoffeeMaker Look = "coffee_maker"
	LookBook        Look = "book"
	LookPen         Look = "pen"
	LookBag         Look = "bag"    // a backpack
	LookParcel      Look = "parcel" // a cardboard box: open if it is a Container, and else taped shut
	LookShirt       Look = "shirt"  // clothes lie flat, so give them a low Size
	LookTrousers    Look = "trousers"
	LookShorts      Look = "shorts"
	LookSocks       Look = "socks"
	LookCap         Look = "cap"
	LookBottle      Look = "bottle"
	LookWasher      Look = "washer" // open at the top if it is a Container
	LookTable       Look = "table"  // a top on four legs
	LookPlate       Look = "plate"
	LookCup         Look = "cup"
	LookPan         Look = "pan"      // for a Bowl
	LookKnob        Look = "knob"     // its ridge lies along x
	LookBurner      Look = "burner"   // it glows while its "heat" prop is "on"
	LookPanel       Look = "panel"    // the front of a cupboard or drawer, which faces -x
	LookWindow      Look = "window"   // the glazed door of an oven, which faces -x
	LookBar         Look = "bar"      // a round rod along the body's longest side
	LookCupboard    Look = "cupboard" // a closed base unit, whose front faces -x
	LookTiles       Look = "tiles"    // a wall, tiled on the side that faces -x
)

// Looks returns every look that can be drawn.
func Looks() []Look {
	return []Look{
		LookButton, LookApple, LookOrange, LookBanana, LookMug, LookCapsule, LookCoffeeMaker, LookBook, LookPen, LookBag,
		LookParcel, LookShirt, LookTrousers, LookShorts, LookSocks, LookCap, LookBottle, LookWasher, LookTable,
		LookPlate, LookCup, LookPan, LookKnob, LookBurner, LookPanel, LookWindow, LookBar, LookCupboard, LookTiles,
	}
}
