# How English replies are read. The keys are described in polgen/scoring/lexicon.py.
filler: [a, an, the, is, are, am, was, were, be, been, being, do, does, did, has, have, had, it, its, he, his,
  him, she, her, they, their, them, i, we, you, your, my, our, me, there, here, this, that, these, those, to, for,
  of, in, on, at, with, by, from, as, so, can, could, may, might, must, should, will, would, any, anything, some,
  see, seen, visible, shown, show, shows, present, appear, appears, seem, seems, look, looks, picture, image, photo,
  scene, answer, final, think, believe, say, maybe, perhaps, probably, definitely, certainly, clearly, indeed,
  just, only, exactly, total, altogether, all, anywhere, own, please, tell, color, colour,
  colored, coloured, side, contain, contains, no doubt, without doubt, without a doubt, right now, all right,
  of course, sure, how many, possibly]
"yes": ["yes", yeah, yep, yup, y, "true", correct, affirmative]
"no": ["no", nope, nah, n, "false", incorrect, negative]
nothing: [nothing, none, neither, nobody, no one, empty, nil, not holding anything,
  not hold anything, not carrying anything, not carry anything]
negation: [not, "no", never, neither, nor, none, nothing, without, except, rather than, instead of, other than,
  anything but]
bound: [more than, less than, fewer than, at least, at most, up to, or more, or fewer, or less]
unsure: [not know, not sure, not certain, not tell, not say, not answer, not determine, not be determined,
  not clear, no idea, no clue, no answer, unsure, unknown, unclear, unable, whether, n a]
or: [or, either, versus, vs]
and: [and, also, plus]
pause: [but, however, although, though, while, whereas, because, since, therefore]
landmark: [than, of, to, above, below, under, over, beside, behind, compared]
pronoun: [the one, this one, that one, which one, each one, other one, only one that, of the two, of his two]
words: [no entry, do not enter]
spellings:
  "can't": can not
  cannot: can not
  "won't": will not
  "n't": " not"
  "'s": ""
  "'re": " are"
  "'m": " am"
  "'d": " would"
  "'ve": " have"
  "'ll": " will"
numbers: {zero: 0, one: 1, single: 1, two: 2, pair: 2, both: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8,
  nine: 9, ten: 10, eleven: 11, twelve: 12, thirteen: 13, fourteen: 14, fifteen: 15, sixteen: 16, seventeen: 17,
  eighteen: 18, nineteen: 19, twenty: 20, thirty: 30, forty: 40, fifty: 50, sixty: 60, seventy: 70, eighty: 80,
  ninety: 90}
multipliers: {dozen: 12, hundred: 100, thousand: 1000}
endings: {men: man, ves: f, ies: i, ing: "", ed: "", es: "", ss: ss, s: "", e: "", y: i}
same:
  - [gray, grey]
  - [foot, feet]
  - [tooth, teeth]
  - [child, children]
  - [person, people]
  - [hold, held]
  - [signal, signalling, signalled]
  - [furthest, furthest to, farthest, farthest to]
  - [go, goes, going]
  - [stop, stopping, stopped]
  - [prepare, get ready, getting ready, be ready]
  - [left, left hand side, leftmost]
  - [right, right hand side, rightmost]
  - [larger, bigger]
  - [largest, biggest]
near:
  - [blue, navy, navy blue, dark blue]
  - [purple, violet]
  - [stop, halt]
  - [go, proceed]
  - [above, over, higher, top, upper]
  - [below, under, beneath, underneath, lower, bottom]
  - [coat, jacket]
  - [hat, cap]
  - [trousers, pants]
  - [raised, raise, raises, raising, lifted, up]
  - [lowered, down]
opposites:
  - [[larger, largest], [smaller, smallest]]
  - [[taller, tallest, longer, longest], [shorter, shortest]]
  - [[wider, widest, broader], [narrower, narrowest, thinner]]
  - [[higher, highest, above], [lower, lowest, below]]
  - [[more], [fewer, less]]
  - [[left], [right]]
  - [[raised], [lowered]]
