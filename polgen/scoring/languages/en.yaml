# How English replies are read. The keys are described in polgen/scoring/lexicon.py.
article: [a, an, the, option, choice, am, pm, a.m, p.m]
copula: [is, are, was, were, be, appear, appears, seem, seems, look, looks, "="]
pronoun: [it, he, she, they, i, we, you, there, this, that, these, those, the one, this one, that one, only one that]
preposition: [of, in, on, at, with, by, from, to, for, as]
speaker: [i, me, we]
unfinished: [has, have, its, his, their, my, which, can, will, would]
own: [own]
view: [picture, image, our]
filler: [been, being, do, does, did, has, have, had, its, his, him, her, their, them, your, my, our, me, us, here,
  can, must, should, will, would, some, see, seen, visible, shown, show, shows, showing, depicted, depicts, present,
  picture, image, photo, scene, drawing, illustration, diagram, provided, given, based on, according to, looking,
  answer, final, result, output, value, think, believe, say, count, counted, probably, likely, most likely,
  definitely, certainly, clearly, indeed, simply, just, only, exactly, total, in total, altogether, overall, all, anywhere,
  own, please, tell, who, where, color, colors, colour, colours, colored, coloured, shade, dark, light,
  bright, deep, pale, solid, vivid, painted, side, half, part, corner, portion, worn, further, no entry, do not enter,
  located, positioned, placed, situated, wearing, wears, contain, contains, correct answer, correct option,
  correct choice, right answer, no doubt, without doubt, without a doubt, no problem, no worries, right now,
  all right, alright, ok, okay, well, hmm, of course, sure, also, too, which one, each one, of the two, of his two,
  question, conclusion, response, assistant, reads, pick, choose, select, conclude, notice, observe, find, indicates, means, time, now, currently, word, letter, formula,
  molecular, let me know, let me explain, hope this helps, hope that helps, hope it helps]
what: [what, which]
how_many: [how many, how often, number of, count the]
request: [count the, give, work out, read, find, follow]
fit: [fit, fits, match, matches, matching, complete, completes, continues, best, gives, such, takes, needs,
  becomes, leads, connected, number, digits, produces, meets, exception, spell, spells, spell out, decoded,
  ends, stops, in total]
unit: [steps, moves, links, edges, hops, pairs, points, crossings, intersections]
contrast: [but, however]
conclusion: [so, therefore, thus, hence]
measure: [times]
any: [any, anything]
thing: [thing, things, object, objects, item]
ordinal: [step]
"yes": ["yes", yeah, yep, yup, y, "true", correct, affirmative]
"no": ["no", nope, nah, n, "false", incorrect, negative]
nothing: [nothing, none, neither, nobody, no one, empty, nil]
negation: [nobody, not, "no", never, neither, nor, none, nothing, without, except, wrong, incorrect, "false", mistake, unlikely,
  impossible, ruled out, rule out, excluded, eliminated, far from, hardly, opposite, doubt, non, lacks, "~~", "≠", "¬", "❌", "✗"]
instead: [rather than, instead of, other than, anything but, everything but, all but, unlike, apart from, besides]
hedge: [maybe, perhaps, possibly, possible, might, may, could, if, unless, whether, either, guess, guessing, often,
  usually, typically, commonly, generally, normally, sometimes, depending, depends, assume, assuming, suppose,
  alternative, alternatively, otherwise, equally, at first, initially, for example, e.g, such as, "%"]
condition: [if, unless, whether]
bound: [more than, less than, fewer than, at least, at most, up to, about, around, approximately, roughly, nearly,
  almost, well over, just over, well under, just under, between, "<", ">", "≤", "≥", "~", "≈", "+", "±"]
retraction: [wait, hold on, let me, let us, i need to, we need to, scratch that, never mind, ignore that, disregard, kidding, joking,
  i lied, disagree, oops, my mistake, take that back, i was wrong, that is wrong, this is wrong, that is incorrect,
  this is incorrect, that is false, that is not right, that is not true, that is not correct, which is wrong, or not]
correction: [actually, correction, really, instead, on second thought, on second thoughts, second look, closer look,
  closer inspection, look again, looking again, i mean, i meant]
refusal: [not know, not sure, not certain, not be sure, not be certain, not tell, not say, not answer, not determine,
  not be determined, not clear, not help, not do that, not do this, i will not, not assist, not identify, not view, not access, not process, not analyze,
  not provide, not able, not possible to, not enough information, not have access, not have the ability,
  not see it, not load, not loading, failed to load, no image, no picture, no photo,
  no way to, no idea, no clue, no answer, no comment, no information, hard to say, hard to tell, difficult to tell,
  impossible to, unsure, uncertain, unknown, unclear, unable, ambiguous, blurry, sorry, apologize, apologise, upload,
  uploaded, attachment, your message, as an ai, can help, none of the above, none of these, none of the options, n/a]
no_picture:
  - (?:not|n't|unable to|no way to|not have the ability to|n't have the ability to) (?:\w+ ){0,2}(?:see|view|access|process|open|receive|analy[sz]e|have|have access to)
    (?:the |an? |any |this |your )?(?:image|picture|photo)s?\b(?!-| of| clearly| well)
  - \bI have no (?:image|picture|photo)\b
  - \bno (?:image|picture|photo) (?:is |was |has been )?(?:attached|provided|given|included|uploaded|available)
  - \bthere(?:'s| is) no (?:image|picture|photo)(?:[.,]| here| in your| to )
or: [or, versus, vs, /, "|"]
and: [and, plus, as well as, "&"]
pause: [but, however, although, though, while, whereas, because, since, therefore, so, thus, hence, then]
than: [than, compared]
words: [to wait, must wait, should wait, other one, right above, right below, right under, right in, right at, right on,
  right next, right beside, right behind, right there, right here, right away, that is right, you are right]
spellings:
  "can't": can not
  cannot: can not
  "won't": will not
  "n't": " not"
  "it's": it is
  "that's": that is
  "there's": there is
  "he's": he is
  "let's": let us
  "o'clock": oclock
  "'s": ""
  "'re": " are"
  "'m": " am"
  "'d": " would"
  "'ve": " have"
  "'ll": " will"
numbers: {zero: 0, one: 1, single: 1, two: 2, both: 2, twice: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8,
  nine: 9, ten: 10, eleven: 11, twelve: 12, thirteen: 13, fourteen: 14, fifteen: 15, sixteen: 16, seventeen: 17,
  eighteen: 18, nineteen: 19, twenty: 20, thirty: 30, forty: 40, fifty: 50, sixty: 60, seventy: 70, eighty: 80,
  ninety: 90}
multipliers: {dozen: 12, hundred: 100, thousand: 1000}
minus: [minus, negative]
times: {H oclock: 0, half past H: 30, quarter past H: 15, quarter to H: -15, M past H: 1, M minutes past H: 1,
  M to H: -1, M minutes to H: -1, H oh M: 1}
endings: {men: man, lves: lf, aves: af, ies: i, ing: "", ed: "", es: "", ss: ss, s: "", e: "", y: i}
same:
  - [gray, grey]
  - [furthest, furthest to, farthest, farthest to]
  - [left, further left, left hand side, left one, leftmost]
  - [right, further right, right hand side, right one, rightmost]
  - [middle, centre, center]
  - [anticlockwise, counterclockwise, counter clockwise, anti clockwise]
near:
  - [foot, feet]
  - [differs, differ, different, difference, changed]
  - [rotated, rotation, rotating]
  - [inside, enclose, encloses, enclosed, within, fenced in]
  - [symmetric, symmetrical]
  - [breaks, violates, fails, fail]
  - [obeys, obey, follows, satisfies]
  - [tooth, teeth]
  - [child, children]
  - [person, people]
  - [hold, held, holds, holding]
  - [signal, signalling, signalled, telling the traffic, telling traffic]
  - [empty, free]
  - [cross, intersect, intersects]
  - [go, goes, going, may go]
  - [stop, stopping, stopped]
  - [prepare, get ready, getting ready, be ready]
  - [blue, navy, navy blue, sky blue]
  - [purple, violet]
  - [above, over, higher, highest, top, upper]
  - [below, under, beneath, underneath, lower, lowest, bottom]
  - [raised, raise, raises, raising, lifted, up]
  - [lowered, down]
  - [larger, largest, bigger, biggest]
  - [smaller, smallest]
  - [taller, tallest]
  - [shorter, shortest]
  - [longer, longest]
  - [wider, widest, broader]
  - [narrower, narrowest, thinner]
opposites: [[left, right], [above, below], [larger, smaller], [taller, shorter], [longer, shorter], [wider, narrower],
  [inside, outside], [same, differs], [obeys, breaks], [inputs, outputs]]
kinds:
  color: [red, orange, yellow, green, blue, purple, pink, brown, black, gray, white, navy, violet, maroon, crimson,
    scarlet, burgundy, magenta, cyan, teal, turquoise, aqua, olive, lime, gold, golden, silver, beige, tan, cream, ivory,
    khaki, indigo, lavender, lilac, mauve, amber, peach, coral, salmon, bronze, charcoal]
  across: [left, right, middle]
  upright: [above, below, higher, lower, top, bottom]
  floor: [upstairs, downstairs]
  compass: [north, south, east, west]
  turn: [clockwise, anticlockwise]
  lift: [raised, lowered]
  size: [larger, smaller, taller, shorter, longer, wider, narrower]
  order: [first, second, third, last]
  amount: [more, fewer, less]
