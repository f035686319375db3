package intent

// Words that hold a sentence together.
var (
	determiners = newList(`the, a, an, any, some, this, that, these, those, my, your, our, his, her, their, its, all, both, each, every, either, another`)

	functionWords = newList(`and, or, but, then, to, of, in, into, on, onto, at, by, for, from, with, off, out, up, down, over, inside, it, them, i, me, you, we, us,
		am, is, are, was, were, be, been, has, have, do, does, did, not, no, never, must, should, may, can, could, would, will, please, now, also, too, just, only,
		as, so, if, when, which, what, who, where, there, here, one, ones, let, than, nothing, anything, else, again, back, thanks, unlike, despite`)

	numberWords = newList(`zero, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve,
		thirteen, fourteen, fifteen, sixteen, seventeen, eighteen, nineteen`)
	tensWords     = newList(`twenty, thirty, forty, fifty, sixty, seventy, eighty, ninety`)
	copulas       = newList(`is, are, was, were, has, have, holds, contains, lies, sits, stands, rests`)
	modals        = newList(`must, should, may, shall, needs, needs to, has to, have to, is to, are to, goes, go, belongs, belong, stays, remains`)
	particleVerbs = newList(`switch, turn, power, shut, flick, take, put, tick, sign, switching, turning`)
	wishes        = newList(`i need, i want, we need, we want, i would like, we would like`)
	reasons       = newList(`because, since, although, though, as, while`)
	relatives     = newList(`that, which, whose, who, where, whichever, whatever`)
	politeness    = newList(`please, now, also, and, just, kindly, could you, can you, would you, will you, i need you to, i want you to, you must, you should,
		do not forget to, remember to, be sure to, make sure to, make sure you, make sure that you, be sure you, ensure you, ensure that you, you need to, you have to,
		you will need to, i would like you to, we need you to, go ahead, try to, would you mind, let us, let, it is time to,
		time to, your task is to, your job is to, why do not you, from now on, in future, going forward, oh, ok, okay, hey, anyway, so, only`)
	ensureCues = newList(`make sure, ensure, see that, be sure`)
	fillers    = newList(`still, already, now, currently, all, both, please, too, again`)
	// narrations begin a clause that tells of something and gives no order.
	narrations = newList(`i, we, he, she, they, someone, somebody, yesterday, earlier, last week, last night, last time, this morning, normally, usually`)
	// toldVerbs follow the subject of such a clause.
	toldVerbs = newList(`i, we, he, she, they, is, are, was, were, has, had, will, gave, took, left, found, lost, broke, brought, bought, said, says, told, made, forgot, went, came`)
	// plainVerbs order a handling, and say nothing of which thing or place is meant.
	plainVerbs = newList(`put, move, place, take, bring, carry, pick, drop, set, press, push, send, use`)
	colours    = newList(`red, green, blue, yellow, orange, purple, pink, black, white, brown`)
)

// Words that give a thing its part in a clause. Each comes just before the thing.
var (
	placeCues    = newList(`in, into, on, onto, to, at, inside, over, on top of, upon, atop`)
	sourceCues   = newList(`from, out of, off, off of`)
	exampleCues  = newList(`such as, like, for example, for instance, say, perhaps, maybe, ideally, preferably`)
	exceptCues   = newList(`except, except for, but, other than, apart from, besides, excluding, save, save for, exception of, bar, aside from`)
	contrastCues = newList(`not, instead of, rather than`)
	landmarkCues = newList(`next to, beside, near, nearest, nearest to, closest to, close to, of, behind, between, under, beneath, underneath, above, below, opposite,
		than, as, past, around, by, adjacent to, with, using, for, facing, matching, matches, farthest from, furthest from, after, before, via, through, about`)
	// echoCues ask for a thing to be dealt with as the one before was.
	echoCues    = newList(`same for, same with, same goes for, ditto, ditto for, likewise, along with, together with, do not forget, plus`)
	indefinites = newList(`a, an, any, some, either, one, another, one of the, any of the, either of the, whichever`)
	universals  = newList(`all, all the, all of the, every, each, each of the, both, both the, both of the`)
)

// Words that put clauses in order.
var (
	laterCues = newList(`then, next, afterwards, afterward, after that, after this, after which, finally, lastly, followed by, subsequently, thereafter, secondly, thirdly,
		finish by, finish with, end with, end by, last of all, at the end, following that,
		with that done, that done, having done that, having done so, right after, later on`)
	firstCues  = newList(`first, firstly, beforehand, start with, start by, begin with, begin by, starting with, beginning with, before anything else, before that`)
	beforeCues = newList(`before, prior to, ahead of`)
	afterCues  = newList(`after, once, when, as soon as, until, till, having, following`)

	sequenceCues = newList(`in this order, in that order, in order, in the order, in sequence, in this sequence, in that sequence, one after another,
		one after the other, in turn, exact order, following order, reverse order, given order, listed order, order matters, sequentially,
		is the sequence, is the order, the sequence is, the order is`)
	anyOrderCues = newList(`any order, either order, whichever order, whatever order, order you like, order you want, order you prefer, order does not matter,
		no particular order, order is up to you, order is free, order is irrelevant, order is unimportant, any sequence, order is not important, way round, way around, regardless of order`)
	// orderHints may mean an order that cannot be worked out.
	orderHints = newList(`order, ordered, sequence, first, last, second, before, after, then, until, once, priority, code, combination, password, pin, spell, melody, tune,
		route, stack, tower, pile, layer, layers, bottom up, ascending, descending, alphabetical, alphabetically, reverse, backwards, increasing, decreasing,
		left to right, right to left, oldest, newest, smallest, largest, biggest, lightest, heaviest, shortest, tallest, precedes, follows, followed,
		next, finally, earlier, later, steps, step, recipe, dial, queue, via, turn by turn, clockwise, countdown, starting, ending, way`)
	// finishingVerbs close a piece of work, so that common sense puts them last.
	finishingVerbs = newList(`press, start, run, send, submit, confirm, close, shut, lock, seal, finish, serve, ship, brew, launch, report, call, notify, ring, pay`)
)

// Words that forbid, allow and take back.
var (
	banCues = newList(`do not, never, must not, may not, should not, shall not, can not, not to, without, avoid, avoiding, banned, ban, forbidden, prohibited, off limits,
		out of bounds, hands off, not allowed, not permitted, stay away, stay out, stay off, stay clear, steer clear, no circumstances, no account, nothing may,
		nothing must, nothing goes, nothing should, refrain from, you did not, not be touched, not be moved, nobody may, nobody is to,
		nobody is allowed, no one may, not supposed to, not meant to`)
	stayCues = newList(`leave, leaving, keep, keeping, stay, stays, remain, remains, untouched, undisturbed, left alone, be left, be kept, ignore, skip, spare,
		let it be, let them be, fine where`)
	awayCues = newList(`out of, away from, off, clear of, outside`)
	// generalVerbs forbid any handling at all, where another verb forbids only the tool that it names.
	generalVerbs = newList(`touch, move, disturb, use, handle, manipulate, take, pick, lift, put, place, change, alter, shift, go, enter, bother, meddle, interfere, operate, alone, untouched,
		undisturbed, banned, ban, forbidden, prohibited, limits, bounds, hands, ignore, skip, spare, clear, away`)
	liftCues = newList(`no longer, any more, anymore, again, lifted, lift the, forget, cancel, cancelled, revoke, revoked, withdraw, never mind, scratch that, disregard,
		drop the rule, drop that, drop any, drop every, none of, is allowed, are allowed, you may, free to, is over, is back, are back, reopened, unbanned, no more, remove, clear, reset, done with,
		is fine now, are fine now, is ok now, is okay now, back in service, back in use`)
	holdCues      = newList(`still, until, refuse, no longer available, no longer allowed, not any more, remove, no more`)
	changeCues    = newList(`instead, actually, change, changed, changes, replace, replaces, correction, rather, wait, switch, update, new, only, moves, swap`)
	oneOffCues    = newList(`next, this time, once, for now, today, for this, until, one`)
	additionCues  = newList(`too, as well, also, add, another, join, already, along with, together with`)
	joinCues      = newList(`with it, with them, in there, next to it, beside it, on top of it`)
	conditionCues = newList(`if, unless, whether, in case, provided, whenever, otherwise, depending`)
	resetCues     = newList(`reset, resets, put back, returned, returns, restored, again, each time, every time, round, rounds, times, refill, refilled, restocked,
		start over, starts with, afresh, springs back, pops back, goes back, go back, comes back`)
)

// Words that leave a choice open, or point at a thing without naming it.
var (
	freeCues = newList(`any, anywhere, anything, either, or, whichever, whatever, wherever, somewhere, some, you like, you want, you wish, you prefer, your choice, up to you,
		is fine, are fine, will do, would do, does not matter, optional, optionally, if possible, if you can, similar, equivalent, do not mind, do not care`)
	pointerCues = newList(`all, every, everything, each, any, another, them, both, next, beside, near, nearest, closest, under, above, same, neighbour, neighbor,
		other, others, rest, remaining, elsewhere, former, latter`)
	restCues = newList(`nothing else, nobody else, no one else, anyone else, anything else, everything else, the rest, the others, all others, the other, no other, any other, all other`)
	// sensingVerbs ask for no change to what follows them.
	sensingVerbs = newList(`look, check, find, see, note, mind, watch, remember, use, read, count, tell, say, ask, inspect, examine, search, locate, compare, consult,
		observe, beware, consider, make, ensure, imagine, think, help, get, go, follow, match, copy, identify, scan, weigh, measure, replace, swap, be, forget`)
	questionCues = newList(`what, which, where, who, whose, how many, how much`)
	// otherTimes put a question in the past or the future, or turn it round.
	otherTimes = newList(`was, were, had, first, before, earlier, originally, initially, start, yesterday, used to, from, will, would, could, can, not, opposite,
		supposed, meant, want, wanted, ask, asked, say, said, usually, normally`)
	// listCues ask about the lists that the agent is shown.
	listCues = newList(`first, last, second, third, list, listed, there, known, know, available, name, names, have, open, left, remain, exist`)
)

// Words around a number.
var (
	leastCues     = newList(`at least, no less than, no fewer than, not less than, minimum, minimum of, no lower than`)
	aboveCues     = newList(`more than, over, above, past, beyond, exceed, exceeding, higher than, greater than, deeper than, further than, farther than, longer than`)
	mostCues      = newList(`at most, no more than, not more than, maximum, maximum of, no higher than, no further than, no deeper than, limit of`)
	belowCues     = newList(`less than, fewer than, under, below, lower than, shorter than`)
	orMoreCues    = newList(`or more, or higher, or above, or greater, or over, or deeper, or further, or longer, or hotter, or beyond, at least, and up, minimum`)
	orLessCues    = newList(`or less, or fewer, or lower, or below, or under, or shorter, or colder, at most, maximum`)
	toleranceCues = newList(`within, give or take, plus or minus, tolerance of, margin of`)
	roughCues     = newList(`about, around, roughly, approximately, near, close to`)
	limitCues     = newList(`limit, max, min, cap, ceiling, floor, threshold, enough, between, up to`)
	capCues       = newList(`no more, not more, not one more, and no others`)
	exactCues     = newList(`exactly, precisely, only, just`)
)
