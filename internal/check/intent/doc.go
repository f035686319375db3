// Package intent reads a user's words, and yields data: what is named, what is to be left alone, the order, the bounds and the free choices.
//
// It is the only part of the checks that knows any English, and all that it yields is a guess. It never looks at a goal,
// since a goal cannot vouch for itself. A [Lexicon] holds the names of one scene, and [Lexicon.Read] gives a [Reading].
package intent
