package sim

// Look names what a body is drawn as, scaled to its Size. The zero Look draws its plain Shape.
type Look string

// The looks.
const (
	LookButton  Look = "button"
	LookApple   Look = "apple"
	LookOrange  Look = "orange"
	LookBanana  Look = "banana"
	LookMug     Look = "mug"
	LookCapsule Look = "capsule"
	LookBook    Look = "book"
	LookPen     Look = "pen"
	LookBag     Look = "bag"
	LookParcel  Look = "parcel"
	LookShirt   Look = "shirt"
	LookBottle  Look = "bottle"
	LookWasher  Look = "washer"
	LookTable   Look = "table"
)
