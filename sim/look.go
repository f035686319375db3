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
)
