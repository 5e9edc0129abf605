### English, in which the engine is written. docs/languages.md explains the functions and the selectors.

## Terms

# What the game calls things. A term may have the attributes .plural, .gender and .onset, and one for each case.
term-card = card
term-status = status
term-relic = relic
term-item = item
term-part = part
term-weapon = weapon
term-upgrade = upgrade
term-projectile = projectile
term-mutation = mutation
term-resource = resource
term-shield = defence
term-health = health
term-damage = damage
term-stack = stack
term-point = point
term-cost = cost
term-price = price
term-variable = counter
term-procedure = effect
term-hero = hero
    .plural = heroes
term-enemy = enemy
term-opponent = opponent
term-ally = ally
term-fighter = fighter
term-neighbour = neighbour
term-bearer = bearer
term-target = target
term-source = source
term-thing = thing
term-hand = hand
term-draw = draw pile
term-discard = discard pile
term-exhaust = exhaust pile
term-banish = banish pile
term-deck = deck
term-satchel = satchel
term-move = move
term-phase = phase
term-lane = lane
term-cell = cell
term-action = action
term-turn = turn
term-round = round
term-fight = fight
term-floor = floor
term-act = act
term-run = run
term-profile = profile
term-room = room
term-place = place
term-event = event
term-reward = reward
term-shop = shop
term-offer = offer
term-unlock = unlock
term-second = second

## Keywords

keyword-exhaust = Exhaust
meaning-exhaust = An exhausted { term-card } is set aside for the rest of the { term-fight }.
keyword-retain = Retain
meaning-retain = Stays in your { term-hand } when your { term-turn } ends.
keyword-innate = Innate
meaning-innate = Starts each { term-fight } on top of your { term-draw }.
keyword-fleeting = Fleeting
meaning-fleeting = Is exhausted if it is still in your { term-hand } when your { term-turn } ends.
keyword-banish = Banish
meaning-banish = A banished { term-card } leaves the { term-fight }, and sets off nothing that exhausting it would.
keyword-unplayable = Unplayable
meaning-unplayable = Cannot be played from your { term-hand }.
keyword-x = X cost
meaning-x = Spends all that you have. X is the amount spent.
# Other forms of these keywords that a tooltip explains too, parted by spaces.
forms-exhaust = exhaust exhausts exhausted
forms-banish = banish
meaning-nothing = Does nothing by itself.
meaning-absorbs = Absorbs { term-damage } before { term-health } does.
meaning-renewal =
    { $it ->
        [clear] What is left is lost at the start of its owner's { term-turn }.
        [refill] Refills at the start of its owner's { term-turn }.
        [add] Builds up at the start of its owner's { term-turn }.
       *[keep] Carries over from { term-turn } to { term-turn }.
    }

## Grammar

# How plurals are formed where an entry gives none: each ending, and what it becomes. The first that fits counts.
guess-plural = ay>ays ey>eys oy>oys uy>uys y>ies lf>lves eaf>eaves oaf>oaves arf>arves thief>thieves ife>ives hero>heroes echo>echoes child>children human>humans talisman>talismans shaman>shamans man>men mouse>mice foot>feet tooth>teeth ss>sses us>uses s>s x>xes z>zes ch>ches sh>shes >s
# The gender of a name that has none given, by its ending.
guess-gender = >neuter
# The same for the genitive of a name that is not feminine, and for the dative of a plural.
guess-genitive = >
guess-plural-dative = >
# Whether a word starts with the sound of a vowel, by its first letters.
guess-onset = unin>vowel unim>vowel uni>consonant use>consonant usu>consonant uti>consonant uto>consonant ura>consonant eu>consonant ewe>consonant one>consonant once>consonant hour>vowel hono>vowel honest>vowel heir>vowel a>vowel e>vowel i>vowel o>vowel u>vowel 8>vowel
decimal-mark = { "." }
sentence = { $it }.
joint-sentences = { " " }
joint-and =
    { $listed ->
        [last] { " " }and{ " " }
       *[other] ,{ " " }
    }
joint-or =
    { $listed ->
        [last] { " " }or{ " " }
       *[other] ,{ " " }
    }
joint-commas = ,{ " " }
joint-steps =
    { $listed ->
        [last] { " " }and{ " " }
       *[other] ,{ " " }
    }
# Between steps, where an earlier one has steps of its own. It has to show that those are over.
joint-then = ; then{ " " }
joint-rules = ; and{ " " }
joint-options = ; or{ " " }
joint-hits = { " " }+{ " " }
bracketed = ({ HEAD($it) })
plural = { MANY($it) }
possessive = { WHOSE($it) }
quantity = { QUANTITY($it, $unit) }
as-written = { $it }
as-written-each =
    { $form ->
        [many] { $many }
       *[one] { $one }
    }
so-many = { $amount } { $of }
so-many-more = { $amount } extra { $of }
percent = { $it }%
between = { $least }–{ $most }
always = always
never = never
do-nothing = do nothing

## Helpers

-one = { FORM($it, form: "one") }
-many = { FORM($it, form: "many") }
# A noun, in the number that $with calls for.
-count =
    { $with ->
        [one] { $it }
       *[other] { MANY($it) }
    }
-a =
    { $it ->
        [vowel] an
       *[other] a
    } { $it }
# One of some things: “a card in your hand”, or “one of those cards”.
-any =
    { $it ->
        [counted] { A(ONE($it)) }
       *[other] { ONE($it) }
    }
# Some things after a number: “cards in your hand”, or “of those cards”.
-counted =
    { $it ->
        [counted] { $with ->
            [one] { ONE($it) }
           *[other] { MANY($it) }
        }
       *[other] of { $it }
    }
-whose =
    { $it ->
        [you] your
        [pronoun] its
        [other] { $it }'
       *[one] { $it }'s
    }
# The $it that $with has.
-owned =
    { $with ->
        [long] the { $it } of { $with }
        [other] the { $it } of { $with }
       *[one] { WHOSE($with) } { $it }
    }
# A noun with a tag, which stands alone if it is a card type.
-tagged =
    { $with ->
        [default] { HEAD($it) }
        [card_type] { HEAD($it) }
       *[other] { $with } { HEAD($it) }
    }
# A verb whose subject is $it, given as its $base form, its form with $s and, for events, its $past.
-verb =
    { $tense ->
        [would] would { $base }
        [past] { $past }
        [not] { AGREED($it, base: "do", s: "does") } not { $base }
       *[present] { $negated ->
            [yes] { AGREED($it, base: "do", s: "does") } not { $base }
           *[other] { AGREED($it) }
        }
    }
-agreed =
    { $it ->
        [one] { $s }
        [unsaid] { $plural ->
            [yes] { $base }
           *[other] { $s }
        }
       *[other] { $base }
    }
-be =
    { $tense ->
        [would] would be
        [past] { AGREED($it, base: "were", s: "was") }
        [not] { AGREED($it, base: "are", s: "is") } not
       *[present] { AGREED($it, base: "are", s: "is") }{ NOT() }
    }
-not =
    { $negated ->
        [yes] { " " }not
       *[other] { "" }
    }
-its =
    { $voice ->
        [player] your
       *[other] its
    }
# An amount of the unit $with, which may be any formula.
-quantity =
    { $it ->
        [plain] { $it } { $with }
        [default] all { $with }
        [event_amount] { $countable ->
            [yes] that many
           *[other] that much
        } { $with }
       *[other] { $with } equal to { $it }
    }
-cards = { QUANTITY($it, COUNT(term-card, $it), countable: "yes") }
-stacks =
    { $with ->
        [entry] { QUANTITY($it, $with) }
       *[other] { $it ->
            [stacks_of] as many { MANY(term-stack) } of { $with } as { PART($it, "statuses") } { VERB(PART($it, "statuses"), base: "have", s: "has") }
           *[other] { QUANTITY($it, COUNT(term-stack, $it), countable: "yes") } of { $with }
        }
    }
-some =
    { $with ->
        [entry] { QUANTITY($it, $with) }
       *[other] { $it } of { $with }
    }
-angled =
    { $it ->
        [default] { "" }
        [direction] { " " }in { $it }
        [named] { " " }in { $it }
       *[other] { " " }at an angle of { $it }
    }
-in_seconds =
    { $it ->
        [default] { "" }
       *[other] { " " }in { $it } { COUNT(term-second, $it) }
    }
-cells = { $it } { COUNT(term-cell, $it) }
-times =
    { $it ->
        [1] { "" }
        [2] { " " }twice
        [plain] { " " }{ $it } times
        [counted] , once for each { ONE($it) }
       *[other] , as many times as { $it }
    }
-often =
    { $it ->
        [1] once
        [2] twice
       *[other] { $it } times
    }
-nth =
    { ORDINAL($it) ->
        [1] first
        [2] second
        [3] third
        [one] { $it }st
        [two] { $it }nd
        [few] { $it }rd
       *[other] { $it }th
    }
-comparison =
    { $it ->
        [at_most] at most
        [exactly] exactly
        [not] not
        [more_than] more than
        [less_than] less than
       *[at_least] at least
    }
-lasting =
    { $it ->
        [action] during this { $it }
        [turn] this { $it }
       *[other] for the rest of this { $it }
    }
-during =
    { $it ->
        [this_action] this { term-action }
        [this_round] this { term-round }
        [last_round] last { term-turn }
        [this_fight] this { term-fight }
       *[this_turn] this { term-turn }
    }
-compass =
    { $it ->
        [north] north
        [east] east
        [south] south
       *[west] west
    }
-door =
    { $it ->
        [locked] locked
        [open] open
        [hidden] hidden
       *[closed] closed
    }
-tier =
    { $it ->
        [elite] an elite
        [boss] a boss
       *[ordinary] an ordinary
    }
-rounding =
    { $it ->
        [up] up
        [nearest] to the nearest
       *[down] down
    }
-changing =
    { $change ->
        [add] increase { $it } by { $with }
        [subtract] reduce { $it } by { $with }
        [multiply] multiply { $it } by { $with }
        [at_least] make { $it } at least { $with }
        [at_most] make { $it } at most { $with }
       *[set] set { $it } to { $with }
    }
# “2 more” or “50% less”, before a noun that is not counted.
-more =
    { $it } { $more ->
        [yes] more
       *[other] less
    }
-fewer =
    { $it } { $more ->
        [yes] more
       *[other] fewer
    }
-pile = { OWNED($it, $with) }
-signed =
    { $it ->
        [negative] { $it }
       *[other] +{ $it }
    }
-something =
    { $it ->
        [default] something
        [card_type] { A($it) }
       *[other] something { $it }
    }

## What an entry says of itself

says-unplayable = { KEYWORD(keyword-unplayable) }
says-innate = { KEYWORD(keyword-innate) }
says-after_play =
    { $it ->
        [exhaust] { KEYWORD(keyword-exhaust) }
        [banish] { KEYWORD(keyword-banish) }
       *[other] { "" }
    }
says-at_turn_end =
    { $it ->
        [retain] { KEYWORD(keyword-retain) }
        [exhaust] { KEYWORD(keyword-fleeting) }
       *[other] { "" }
    }
says-requires = playable only if { $it }
says-endless_upgrades = can be upgraded any number of times
says-seconds = lasts { $it } { COUNT(term-second, $it) }
says-lasting = lasts from { term-fight } to { term-fight }
says-decay =
    wears off { $all ->
        [yes] entirely
       *[other] by 1
    } at the { $it ->
        [turn_start] start of the { term-bearer }'s { term-turn }
        [turn_end] end of the { term-bearer }'s { term-turn }
       *[round_end] end of the { term-round }
    }
says-statuses = starts with { $it }
says-stat = { SIGNED($it) } { $of }
says-extra_health = { SIGNED($it) } { term-health }
says-extra_speed = { SIGNED($it) } speed
says-extra_contact = { SIGNED($it) } contact { term-damage }
says-extra_accuracy = { SIGNED($it) }% accuracy
says-own_timer = fires every { $it } s
says-scale = { $it }% size
projectile-hits = when { A($name) } hits, { $program }
flight-returns = { MANY($name) } come back to you
flight-orbits = { MANY($name) } circle you
flight-homing = { MANY($name) } seek their prey
flight-pierce = { MANY($name) } pass through { $it } { COUNT(term-target, $it) }
flight-bounces =
    { MANY($name) } bounce off { $it } { $it ->
        [one] wall
       *[other] walls
    }
flight-jumps = { MANY($name) } jump on to { $it } more { COUNT(term-target, $it) }
at-rank = At rank { $it }: { $text }
says-slot = worn as { $it }
says-extra_score = { SIGNED($it) } { COUNT(term-point, $it) }
says-won_when = you win when { $it }
says-lost_when = you lose when { $it }
says-mutation_seconds = take on the { term-mutation } of whoever dropped this, for { $it } { COUNT(term-second, $it) }
says-usable =
    { $it ->
        [at_any_time] also usable between { MANY(term-fight) }
       *[other] { "" }
    }
says-includes = includes { $it }
says-when = earned when { $it }
says-heroes = unlocks { $it }
says-cards = { says-heroes }
says-relics = { says-heroes }
says-items = { says-heroes }
says-run_modifiers = { says-heroes }
enemy_phase =
    at { $at_health ->
        [50] half
       *[other] { $at_health }%
    } { term-health }{ ONLY($if, before: " if ") }, changes { term-phase }{ ONLY($program, before: ": ") }
enemy_phase-when = once { $if }, changes { term-phase }{ ONLY($program, before: ": ") }
move = { $program }
option =
    “{ $label }”{ ONLY($cost, before: " (", after: ")") }{ ONLY($if, before: " if ") }{ $secret ->
        [yes] { "" }
       *[other] { ONLY($program, before: ": ") }
    }
offered_option = { $program }{ ONLY($if, before: " (only if ", after: ")") }
outcome = { $program }
outcome-percent = ({ $percent }%) { $program }
outcome-odds = ({ $weight } in { $total }) { $program }
outcome-weighted = (with odds of { $weight }) { $program }

## Amounts

# $it is the whole step, with the base or the total in it.
amount-plus-each =
    { $it }, { $less ->
        [yes] minus
       *[other] plus
    } { $factor } for each { ONE($each) }
amount-plus-each-live =
    { $it }: { $factor } { $less ->
        [yes] less
       *[other] more
    } for each { ONE($each) }
amount-plus = { $it }, plus { $rest }
amount-plus-live = { $it }: { $base } plus { $rest }
amount-each = { $it } for each { ONE($each) }
amount-each-live = { $it }: { $factor } for each { ONE($each) }
amount-total = { $it } ({ $total })
share =
    { $percent ->
        [50] half
       *[other] { $percent }%
    } of { $it }

## Steps with health and resources

damage =
    deal { QUANTITY($amount, TAGGED(term-damage, $tag)) }{ $style ->
        [attack] { " " }as an attack
        [plain] { " " }(no attack)
       *[other] { "" }
    }{ ONLY($target, before: " to ") }{ TIMES($times) }
# The hits of one step, where play makes them differ.
damage-hits = deal { $hits } { TAGGED(term-damage, $tag) }{ ONLY($target, before: " to ") }
lose_health = { $target } { VERB($target, base: "lose", s: "loses") } { QUANTITY($amount, term-health) }
lose_health-self = lose { QUANTITY($amount, term-health) }
lose_health-share = lose { $amount }
lose_health-safely =
    { $it }{ $nested ->
        [yes] { " " }(this cannot kill { $target ->
            [you] you
            [other] them
           *[one] it
        })
       *[other] { "." } This cannot kill { $target ->
            [you] you
            [other] them
           *[one] it
        }
    }
heal = restore { QUANTITY($amount, term-health) } to { $target }
heal-self =
    heal { $amount ->
        [result] by { $amount }
       *[other] { QUANTITY($amount, term-health) }
    }
heal-share = heal { $amount }
kill = kill { $target }
kill-self = { $target } { VERB($target, base: "die", s: "dies") }
revive = revive { $target } with { QUANTITY($amount, term-health) }
gain = { $target } { VERB($target, base: "gain", s: "gains") } { SOME($amount, $resource) }
gain-self = gain { SOME($amount, $resource) }
gain-loss = { $target } { VERB($target, base: "lose", s: "loses") } { SOME($size, $resource) }
gain-self-loss = lose { SOME($size, $resource) }
lose = { $target } { VERB($target, base: "lose", s: "loses") } { SOME($amount, $resource) }
lose-self = lose { SOME($amount, $resource) }
lose-all = { $target } { VERB($target, base: "lose", s: "loses") } all { $resource }
lose-self-all = lose all { $resource }
set_resource = set { OWNED($resource, $target) } to { $amount }
raise_max = raise { WHOSE($target) } maximum { $resource } by { $amount }
raise_max-lower = lower { WHOSE($target) } maximum { $resource } by { $size }
add_score = score { QUANTITY($amount, COUNT(term-point, $amount), countable: "yes") }

## Steps with statuses and variables

apply_status = apply { STACKS($amount, $status) }{ ONLY($target, before: " to ") }
apply_status-self = gain { STACKS($amount, $status) }
apply_status-loss = { $target } { VERB($target, base: "lose", s: "loses") } { STACKS($size, $status) }
apply_status-self-loss = lose { STACKS($size, $status) }
remove_status = remove { STACKS($amount, $status) } from { $target }
remove_status-self = lose { STACKS($amount, $status) }
spend_stacks = remove { QUANTITY($amount, COUNT(term-stack, $amount), countable: "yes") }
dispel = dispel { $statuses }
mutate =
    give { $target } { $mutation ->
        [default] a random { term-mutation }
       *[other] { $mutation }
    }
change_variable = { CHANGING(OWNED($variable, $of), $by) }
change_variable-shared = { CHANGING($variable, $by) }
name_number =
    { $value ->
        [random] roll
        [count] count
        [history] count
       *[other] note
    } { $value }
take-aim = take aim at { $to }{ ONLY($from, before: " from ") }
name_things = pick { $things }
name_things-look = look at { $things }

## Steps with cards

draw = { $target } { VERB($target, base: "draw", s: "draws") } { CARDS($amount) }
draw-self = draw { CARDS($amount) }
discard = discard { $cards }
exhaust = exhaust { $cards }
move_cards =
    put { $cards } { $position ->
        [bottom] at the bottom of
        [random] anywhere in
       *[top] in
    } { $holder ->
        [default] your { $to }
       *[other] { OWNED($to, $holder) }
    }
move_cards-draw =
    { $position ->
        [random] shuffle { $cards } into
        [bottom] put { $cards } at the bottom of
       *[top] put { $cards } on top of
    } your { $to }
move_cards-banish = banish { $cards }
create_card = add { COPIES($card, $amount) } to { OWNED($to, $target) }
create_card-yours = add { COPIES($card, $amount) } to your { $to }
-copies =
    { $with ->
        [1] { $it }
        [one] { $with } copy of { $it }
        [plain] { $with } copies of { $it }
       *[other] as many copies of { $it } as { $with }
    }
copy_cards =
    add { $amount ->
        [1] a copy of { $cards }
       *[other] { COPIES($cards, $amount) }
    } to your { $to }
shuffle = shuffle { OWNED(term-draw, $target) }
shuffle-discards = shuffle { OWNED(term-discard, $target) } into the { term-draw }
upgrade =
    upgrade { $cards }{ $lasting ->
        [yes] { " " }for the rest of the { term-run }
       *[other] { "" }
    }
destroy_cards = remove { $cards } for good
transform = transform { $cards } into { $into }
transform_at_random = transform { $cards } into a random { $pool }
# What a pool holds. It has the pool's $name where two pools would read alike.
pool = { HEAD($noun) }{ ONLY($name, before: " from ") }
gain_from =
    { $optional ->
        [yes] you may{ " " }
       *[other] { "" }
    }choose one of { $choices } random { MANY($pool) }{ $to ->
        [deck] { "" }
       *[other] , and add it to your { $to }
    }
gain_from-random =
    { $optional ->
        [yes] you may{ " " }
       *[other] { "" }
    }{ $to ->
        [deck] gain a random { $pool }
       *[other] add a random { $pool } to your { $to }
    }
run_parts = run this { term-card }'s { MANY(term-part) }
play_cards =
    play { $cards } for free{ ONLY($target, before: " on ") }{ ONLY($x, before: " with X as ") }{ $then ->
        [discard] , discarding{ " " }
        [exhaust] , exhausting{ " " }
        [banish] , banishing{ " " }
       *[other] { "" }
    }{ $then ->
        [default] { "" }
       *[other] { $cards ->
            [one] it
           *[other] them
        } afterwards
    }
-scaled =
    { $it ->
        [default] { "" }
        [0.5] { " " }at half strength
        [2] { " " }at double strength
       *[other] { " " }with its amounts times { $it }
    }
rerun = repeat the effect of { $of }{ ONLY($target, before: " on ") }{ ONLY($x, before: " with X as ") }{ SCALED($scale) }
rerun-same = repeat the effect of { $of }{ SCALED($scale) }, with the same { term-target } and X
rerun-echo = play { $of } again{ SCALED($scale) }
rerun-played = play { $of } again{ ONLY($target, before: " on ") } with X as { $x }{ SCALED($scale) }
rerun-shown = use the { term-move } that { $of } shows{ ONLY($target, before: " on ") }{ ONLY($x, before: " with X as ") }{ SCALED($scale) }

## Choices

choose = choose { $count } { COUNTED($from, $count) }
choose-one = choose { ANY($from) }
choose-maybe-one = you may choose { ANY($from) }
choose-up-to = choose up to { $count } { COUNTED($from, $count) }
choose-any = choose any { COUNTED($from) }
choose-order = choose an order for { $from }
# What the player chooses, as the object of the step that uses it.
chosen-several = { $count } { COUNTED($from, $count) }
chosen-one = { ANY($from) }
chosen-maybe-one = up to 1 { COUNTED($from, 1) }
chosen-up-to = up to { $count } { COUNTED($from, $count) }
chosen-any =
    any number of { $from ->
        [counted] { MANY($from) }
       *[other] { $from }
    }
pile-unsaid = { TAGGED($noun, $tag) }
offer = choose one: { $options }
say = say “{ $text }”
hint = say “{ $text }”
cue = cue { $cue }

## Steps with steps inside

if =
    if { $condition }, { $then }{ $else ->
        [default] { "" }
       *[other] { $nested ->
            [yes] , and otherwise
           *[other] { "." } Otherwise,
        } { $else }
    }
if-chance =
    { $percent }% of the time, { $then }{ $else ->
        [default] { "" }
       *[other] { $nested ->
            [yes] , and otherwise
           *[other] { "." } Otherwise,
        } { $else }
    }
repeat =
    { $times ->
        [plain] { OFTEN($times) }
        [counted] once for each { ONE($times) }
       *[other] as many times as { $times }
    }: { $program }
repeat_until = until { $condition }, repeat: { $program }
for_each =
    for each { $things ->
        [counted] { ONE($things) }
       *[other] of { $things }
    }, { $program }
at_random = at random: { $outcomes }
sequence = { $program }
later =
    { $at ->
        [turn_end] at the end of { ITS() } { NTH($count) } { term-turn }, counting this one
        [round_end] { $count ->
            [2] at the end of the next { term-round }
           *[other] at the end of the { NTH($count) } { term-round }, counting this one
        }
        [fight_start] at the start of the { NTH($count) } { term-fight } from now
        [action_end] after { $count } { MANY(term-action) }
       *[turn_start] at the start of { ITS() } { NTH($count) } { term-turn } from now
    }, { $program }
later-next =
    { $at ->
        [turn_end] at the end of { $voice ->
            [player] this
           *[other] its
        } { term-turn }
        [round_end] at the end of this { term-round }
        [fight_start] at the start of the next { term-fight }
        [action_end] at the end of this { term-action }
       *[turn_start] at the start of { ITS() } next { term-turn }
    }, { $program }
after_seconds = after { $seconds } { COUNT(term-second, $seconds) }, { $program }
grant =
    { $uses ->
        [default] { LASTING($lasts) }
        [1] once this { $lasts }
       *[other] up to { OFTEN($uses) } this { $lasts }
    }, { $rules }
grant-quoted =
    give { $to } “{ $rules }” { LASTING($lasts) }{ $uses ->
        [default] { "" }
        [1] , for one use
       *[other] , for { $uses } uses
    }
copy_rules = give { $to } the rules of { $from } { LASTING($lasts) }
revoke = remove all granted rules from { $from }
cancel = prevent it
change_amount = { CHANGING("the amount", $by) }
redirect = redirect it to { $to }

## Steps with fighters and turns

summon =
    summon { $amount ->
        [plain] { $amount } { COUNT($enemy, $amount) }
       *[other] as many { MANY($enemy) } as { $amount }
    }{ summon-details }
summon-one = summon { $enemy }{ summon-details }
summon-details =
    { $cell ->
        [named] { " " }there
       *[other] { $lane ->
            [default] { "" }
           *[other] { " " }in { NUMBERED($lane, term-lane) }
        }{ $cell ->
            [default] { "" }
           *[other] { " " }in { NUMBERED($cell, term-cell) }
        }
    }{ $ahead ->
        [default] { "" }
       *[other] { " " }{ CELLS($ahead) } ahead
    }{ ONLY($place, before: " at place ", after: " in line") }{ $hostile ->
        [yes] { " " }on the other side
       *[other] { "" }
    }{ $health ->
        [default] { "" }
       *[other] { " " }with { QUANTITY($health, term-health) }
    }{ $acts_now ->
        [yes] , to act this { term-round }
       *[other] { "" }
    }
-numbered = { $with } { $it }
leave = remove { $target } from the { term-fight }
leave-self = leave the { term-fight }
end_fight =
    the { term-fight } ends in { $outcome ->
        [defeat] defeat
       *[victory] victory
    }
set_move = { WHOSE($target) } next { term-move } becomes { $tag }
set_move-queued =
    { $target } will use { $tag } after { $target ->
        [one] its
       *[other] their
    } next { term-move }
rethink = { $target } { VERB($target, base: "pick", s: "picks") } a new { term-move }
enter_phase = { $target } { VERB($target, base: "enter", s: "enters") } { term-phase } { $number }
enter_phase-self = enter { term-phase } { $number }
finish_turn =
    end { $voice ->
        [player] your
       *[other] the { MANY(term-hero) }'
    } { term-turn }
extra_turn = { $target } { VERB($target, base: "take", s: "takes") } an extra { term-turn }
extra_turn-self = take an extra { term-turn }
move_in_order = move { $target } to place { $place } in the { term-turn } order
push = push { $target } { CELLS($amount) } back
push-pull = pull { $target } { CELLS($size) } forward
move_to = move { $target } to { term-lane } { $lane }, { term-cell } { $cell }
move_to-lane = move { $target } to { term-lane } { $lane }
move_to-cell = move { $target } to { term-cell } { $cell }
move_to-on = move { $target } { PART(PART($lane, "it"), "right") } { COUNT(term-lane, PART(PART($lane, "it"), "right")) } on
choose_cell =
    choose a free { term-cell }{ $lane ->
        [default] { "" }
       *[other] { " " }in { NUMBERED($lane, term-lane) }
    }{ $freed ->
        [default] { "" }
       *[other] { " " }or that of { ANY($freed) }
    }

## Steps in rooms

steer =
    from now on { $target } { $gait ->
        [still] { VERB($target, base: "stand", s: "stands") } still
        [flee] { VERB($target, base: "flee", s: "flees") }
        [wander] { VERB($target, base: "wander", s: "wanders") }
        [ahead] { VERB($target, base: "go", s: "goes") } straight ahead
       *[chase] { VERB($target, base: "chase", s: "chases") }
    }{ $distance ->
        [default] { "" }
       *[other] , keeping { CELLS($distance) } away
    }
steer-self =
    { $gait ->
        [still] stand still
        [flee] start to flee
        [wander] start to wander
        [ahead] start to go straight ahead
       *[chase] give chase
    }{ $distance ->
        [default] { "" }
       *[other] , keeping { CELLS($distance) } away
    }
-way =
    { $it ->
        [back] back
        [left] left
        [right] right
        [at_random] at random
        [to_opponent] to the nearest { term-opponent }
       *[other] { COMPASS($it) }
    }
face = { $target } { VERB($target, base: "turn", s: "turns") } { WAY($way) }
face-self = turn { WAY($way) }
knock_back = knock { $target } back { CELLS($amount) }
teleport = teleport { $target } to{ ONLY($x, before: " column ") }{ ONLY($y, before: " row ") }
teleport-random = teleport { $target } at random
teleport-place = teleport { $target } to { $to }{ ONLY($x, before: ", in column ") }{ ONLY($y, before: ", in row ") }
set_doors =
    make { $side ->
        [default] every
       *[other] the { COMPASS($side) }
    } door { DOOR($state) }
drop =
    drop { $item }{ $by ->
        [default] { "" }
       *[other] { " " }where { $by } { VERB($by, base: "stand", s: "stands") }
    }{ ONLY($x, before: " in column ") }{ ONLY($y, before: " in row ") }
enter_room = enter { $room }
shoot = shoot { $amount } { COUNT($projectile, $amount) }{ ONLY($at, before: " at ") }{ ONLY($from, before: " from ") }{ ANGLED($angle) }, { $spread } degrees apart
shoot-one = shoot { A($projectile) }{ ONLY($at, before: " at ") }{ ONLY($from, before: " from ") }{ ANGLED($angle) }
shoot-put = put { A($projectile) } at { $from }{ ONLY($at, before: ", aimed at ") }{ ANGLED($angle) }
shoot-copy = shoot { $amount } more like { $projectile }{ ONLY($at, before: " at ") }{ ONLY($from, before: " from ") }{ ANGLED($angle) }, { $spread } degrees apart
spiral =
    { HEAD($shot) }, turning { $degrees ->
        [1] 1 degree
       *[other] { $degrees } degrees
    } { $clockwise ->
        [yes] clockwise
       *[other] counterclockwise
    } each time
turn_shots =
    send { $shots } off { $angle ->
        [direction] in
        [named] in
       *[other] at an angle of
    } { $angle }
remove_shots = remove { $shots }
dash =
    { $target } { VERB($target, base: "dash", s: "dashes") } { CELLS($amount) }{ ANGLED($angle) }{ IN_SECONDS($seconds) }{ $untouchable ->
        [yes] , untouchable
       *[other] { "" }
    }
dash-self =
    dash { CELLS($amount) }{ ANGLED($angle) }{ IN_SECONDS($seconds) }{ $untouchable ->
        [yes] , untouchable
       *[other] { "" }
    }
leap = { $target } { VERB($target, base: "leap", s: "leaps") } to { $to }{ IN_SECONDS($seconds) }
leap-self = leap to { $to }{ IN_SECONDS($seconds) }
wear = wear { $relic }
drop_from = drop { A($pool) }{ ONLY($at, before: " at ") }{ ONLY($currency, before: " to buy with ") }{ ONLY($price, before: " for ") }
gain_weapon = { $target } { VERB($target, base: "gain", s: "gains") } { $weapon }
gain_weapon-self = gain { $weapon }

## Steps of a run

gain_item = { $target } { VERB($target, base: "gain", s: "gains") } { $item }
gain_item-self = gain { $item }
lose_items = lose { $items }
gain_relic = { $target } { VERB($target, base: "gain", s: "gains") } { $relic }
gain_relic-self = gain { $relic }
lose_relics = lose { $relics }
move_relic = move { $relic } to slot { $slot }
offer_from = find { $amount } random { MANY($pool) }{ ONLY($price, before: " for ", after: " each") }
offer_from-one = find a random { $pool }{ ONLY($price, before: " for ") }
offer_from-choice = find one of { $amount } random { MANY($pool) }{ ONLY($price, before: " for ") }
offer_resource = find { SOME($amount, $resource) }{ ONLY($price, before: " for ") }
offer_card = find { $card }{ ONLY($price, before: " for ") }
offer_relic = find { $relic }{ ONLY($price, before: " for ") }
offer_item = find { $item }{ ONLY($price, before: " for ") }
offer_weapon = find { $weapon }{ ONLY($price, before: " for ") }
change_offers = { CHANGING(OFFERED($offers, $part), $by) }
-offered =
    the { $with ->
        [amount] amount
       *[price] price
    } of { $it }
upgrade_offers = upgrade { $offers }
withdraw_offers = withdraw { $offers }
take_offers = take { $offers } for free
restock =
    restock { $offers ->
        [default] the { term-shop }
       *[other] { $offers }
    }
fight =
    fight { $encounter }{ $tier ->
        [default] { "" }
       *[other] { " " }as { TIER($tier) } { term-fight }
    }
fight-drawn = start { TIER($tier) } { term-fight }
start_event =
    start { $event ->
        [default] one of the { term-act }'s { MANY(term-event) }
       *[other] { $event }
    }{ $each ->
        [default] { "" }
       *[other] , once for each { ONE($each) }
    }
page = show a page: { $story }
add_options = you may also choose { $options }
offer_reward = collect { $reward }
offer_reward-repeated = gain { $count } { MANY($reward) }
open_shop = open { $shop }
open_workbench = open { $workbench }

## Fighters and things

# Each of these is asked for whole. Where there is a message with “-each”, it says one of them or several, by $form.
one-of =
    { $form ->
        [many] { $whole }
       *[one] one of { $whole }
    }
chosen = the { term-target }
me = you
me-bearer = the { term-bearer }
me-pronoun = it
me-enemy = this { term-enemy }
it = that { $noun }
it-thing = that one
it-current = the current { $noun }
it-unsaid = { "" }
this = this
this-thing = this { $noun }
this-granted = that { $noun }
enemies = all { FOES(form: "many") }
enemies-each = { FOES() }
-foes =
    { $voice ->
        [player] { HEAD(term-enemy) }
       *[other] { HEAD(term-opponent) }
    }
random_enemy = a random { FOES() }
weakest_enemy = the weakest { FOES() }
nearest_enemy = the nearest { FOES() }
allies = all other { MANY($noun) }
allies-each = { HEAD($noun) }
own_side = all { MANY($noun) }
own_side-each =
    { $form ->
        [many] members
       *[one] member
    } of { ITS() } side
weakest_ally = the weakest { $noun }
fallen_allies = all fallen { MANY($noun) }
fallen_allies-each = fallen { HEAD($noun) }
everyone = all { MANY($noun) }
everyone-each = { HEAD($noun) }
party = the { MANY($noun) }
party-each = { HEAD($noun) }
neighbors = { OWNED(MANY($noun), $of) }
neighbors-each = { HEAD($noun) } of { $of }
owner = { OWNED("owner", $of) }
giver = { OWNED("giver", $of) }
enemy = { term-enemy } { $number }
friend = friend { $number }
opposite = the one opposite { $of }
opposite-each = one opposite { $of }
at_cell = the { at_cell-each }
at_cell-each =
    { $side ->
        [ally] { HEAD(term-ally) }
       *[enemy] { HEAD(term-enemy) }
    } in { term-lane } { $lane }, { term-cell } { $cell }
nearby = { $from } within { CELLS($within) } of { $of }
nearby-each = { HEAD($from) } within { CELLS($within) } of { $of }
in_circle = { $from } touching a circle of radius { $radius }{ ONLY($of, before: " around ") }
in_arc = { $from } in an arc of { $degrees } degrees and radius { $radius }{ ONLY($of, before: " from ") }{ ANGLED($angle) }
in_line = { $from } in a line { CELLS($length) } long{ ONLY($width, before: " and ", after: " wide") }{ ONLY($of, before: " from ") }{ ANGLED($angle) }
in_box = { $from } in a box of { $width } by { $height }{ ONLY($of, before: " around ") }
nearest = the nearest to { $to } of { $from }
shots_near =
    { $whose ->
        [side] friendly
       *[opponents] hostile
    } { MANY(term-projectile) } within { CELLS($within) }{ ONLY($of, before: " of ") }
place_of = { $of }
point = the point at { $x }, { $y }
offset = the point { CELLS($distance) } from { $from }{ ANGLED($angle) }
free_spot = the free spot nearest to { $near }
random_spot =
    a random spot { $beyond ->
        [default] within { CELLS($within) } of
       *[other] { $beyond } to { CELLS($within) } from
    } { $near }
event_source = { $role }
event_subject = the one affected
event_subject-victim = the victim
event_subject-enemy = that { term-enemy }
event_subject-opponent = that { term-opponent }
event_subject-ally = that { term-ally }
event_thing = that { $noun }
event_thing-first = the { $noun } that set this off
named_things = { $name }
named_things-said =
    { $many ->
        [yes] those { MANY($noun) }
       *[other] that { $noun }
    }
named_things-chosen = the chosen { MANY($noun) }
named_things-nth =
    the { NTH($place) } { $many ->
        [yes] set of { MANY($noun) }
       *[other] { $noun }
    }
named-parameter = the { $name }
pile =
    { $tag ->
        [default] { $pile ->
            [entry] the { MANY($noun) } in{ " " }
           *[other] { "" }
        }
       *[other] the { TAGGED($noun, $tag, form: "many") } in{ " " }
    }{ OWNED($pile, $of) }
pile-each =
    { $other ->
        [yes] other{ " " }
       *[other] { "" }
    }{ TAGGED($noun, $tag) } in { OWNED($pile, $of) }
statuses = { OWNED(TAGGED($noun, $tag, form: "many"), $of) }
statuses-each = { TAGGED($noun, $tag) } on { $of }
items = { OWNED(MANY($noun), $of) }
items-each = { HEAD($noun) } { $of } { VERB($of, base: "hold", s: "holds") }
relics = { OWNED(MANY($noun), $of) }
relics-each = { HEAD($noun) } { $of } { VERB($of, base: "have", s: "has") }
offers = the { FORM(offers-each) }
offers-each = { WARES() } on offer{ ONLY($of, before: " to ") }
-wares =
    { ONLY($tag, after: " ") }{ $only ->
        [cards] { SEVERAL(term-card) }
        [relics] { SEVERAL(term-relic) }
        [items] { SEVERAL(term-item) }
        [resources] { SEVERAL(term-resource) }
       *[things] { SEVERAL(term-thing) }
    }
-several =
    { $form ->
        [one] { $it }
       *[many] { MANY($it) }
    }
offers-sort = { "" }
filter =
    the { MANY($from) } { $where ->
        [relative] that { FORM($where, plural: "yes") }
       *[other] where { $where }
    }
filter-chip = { $from } where { $where }
filter-each =
    { HEAD($from) } { $where ->
        [relative] that { $form ->
            [many] { FORM($where, plural: "yes") }
           *[one] { $where }
        }
       *[other] where { $where }
    }
sorted = { $from } by { $by }, { sorted-order }
sorted-each = { HEAD($from) } by { $by }, { sorted-order }
sorted-order =
    { $order ->
        [highest_first] highest first
       *[lowest_first] lowest first
    }
first =
    the { $last ->
        [yes] last
       *[other] first
    } { $count } { COUNTED($from, $count) }
first-one =
    the { $last ->
        [yes] last
       *[other] first
    } { $from ->
        [counted] { ONE($from) }
       *[other] of { $from }
    }
first-top =
    the top { $count ->
        [1] { term-card }
       *[other] { $count } { MANY(term-card) }
    } of { $from }
first-best =
    the { ONE($among) } with the { $order ->
        [highest_first] highest
       *[lowest_first] lowest
    } { $measure }
random_of =
    { $count } random { $from ->
        [counted] { MANY($from) }
       *[other] ones of { $from }
    }
random_of-one = a random { ONE($from) }
except = { $from } except { $without }
except-each = { HEAD($from) } except { $without }
except-rest = the rest
after = { $from } after { $thing }
after-each = { HEAD($from) } after { $thing }
same_as = a copy of { $of }
same_as-status = { $of }
same_as-chip = the same as { $of }
event_topic = that { $noun }
random_entry = a random{ ONLY($tag, before: " ") } { $noun }
named_entry = { $name }

## Numbers

add = { $left } + { $right }
subtract = { $left } − { $right }
multiply = { $left } × { $right }
divide = { $left } ÷ { $right }
remainder = the remainder of { $left } ÷ { $right }
min = the lesser of { $left } and { $right }
max = the greater of { $left } and { $right }
round = { $value }, rounded { ROUNDING($way) }
random = { $from } to { $to }
either = { $then } if { $condition }, or else { $else }
x = X
constant = { $constant }
named = { $name }
named-said =
    { $place ->
        [default] that
       *[other] the { NTH($place) }
    } number
named-angle =
    { $place ->
        [default] that
       *[other] the { NTH($place) }
    } direction
result = { result-part } by { $of }
result-said =
    { result-part }{ $place ->
        [default] { "" }
       *[other] { " " }by the { NTH($place) } step
    }
result-part =
    { $part ->
        [asked] the amount asked
        [absorbed] the { term-damage } blocked
        [left_over] the excess
        [amount] the amount
       *[lost] the amount lost
    }
event_amount = that amount
variable = { OWNED($variable, $of) }
variable-shared = { $variable }
resource = { OWNED($resource, $of) }
resource-each = { $resource } { $of } { VERB($of, base: "have", s: "has") }
resource_max =
    { $of ->
        [long] the maximum { $resource } of { $of }
       *[other] { WHOSE($of) } maximum { $resource }
    }
stacks = its { MANY(term-stack) }
stacks-each = { term-stack }
status_stacks = { OWNED($status, $of) }
status_stacks-each = { $status } on { $of }
stacks_of = the { MANY(term-stack) } of { $statuses }
stacks_of-each = { term-stack } of { $statuses }
cost = { OWNED(term-cost, $of) }
printed_cost =
    { $of ->
        [long] the printed { term-cost } of { $of }
       *[other] { WHOSE($of) } printed { term-cost }
    }
parts_cost = the { $resource } that its { MANY(term-part) } cost
upgrades = { OWNED("upgrades", $of) }
upgrades-each = upgrade of { $of }
count = the number of { MANY($of) }
count-each =
    { $of ->
        [counted] { ONE($of) }
       *[other] of { $of }
    }
sum = the total of { $value } over { $of }
place = { WHOSE($thing) } place among { $among }
history = the number of times { history-what }
history-each = time { history-what }
history-total = the total amount when { history-what }
history-what = { FORM($happening, tense: "past") }{ ONLY($like, before: " like ") } { DURING($during) }
turn = the { term-turn } number
phase = { OWNED(term-phase, $of) }
intent =
    the { $part ->
        [hits] number of hits
        [gain] defence
       *[damage] { term-damage }
    } that { $of } { VERB($of, base: "intend", s: "intends") }
lane = { OWNED(term-lane, $of) }
cell = { OWNED(term-cell, $of) }
offer_number =
    { $part ->
        [amount] { OWNED("amount", $of) }
       *[price] { OWNED("price", $of) }
    }
floor = the { term-floor }
floor-each = { term-floor } reached
act_floor = the { term-floor } in this { term-act }
floors_cleared = the { MANY(term-floor) } cleared
floors_cleared-each = { term-floor } cleared
act = the { term-act } number
party_size = the size of the party
party_size-each = { term-hero } in the party
score = the score
score-each = { term-point } scored
best_score = the best score
speed = { OWNED("speed", $of) }
contact = { WHOSE($of) } contact { term-damage }
distance = { WHOSE($of) } distance to { $to }
facing = { OWNED("facing", $of) }
direction = the direction{ ONLY($from, before: " from ") } to { $to }
distance_between = the distance between { $from } and { $to }
hits = the hits of { $of }
generation = the generation of { $of }
seconds_held = the { MANY(term-second) } held
seconds_held-each = { term-second } held
level = { OWNED("level", $of) }
rank = the rank of { $of }
rank-each = rank{ ONLY($of, before: " of ") }
column = { OWNED("column", $of) }
row = { OWNED("row", $of) }
seconds = the { MANY(term-second) } in this { term-room }
seconds-each = { term-second } in this { term-room }
pickups =
    the number of { $item ->
        [default] { MANY(term-thing) }
       *[other] { MANY($item) }
    } on the floor
shots_in_flight = the { MANY(term-projectile) } in flight
shots_in_flight-each = { term-projectile } in flight

## Conditions

# Each may be asked for as $negated. In a clause after “that”, its subject is unsaid, and may be $plural.
and = { HEAD($left) } and { HEAD($right) }
or = { HEAD($left) } or { HEAD($right) }
not = it is not so that { $condition }
compare = { $left } is { COMPARISON($is) } { $right }
compare-chip = { compare }
compare-stacks = this has { COMPARISON($is) } { $right } { COUNT(term-stack, $right) }
compare-status = { PART($left, "of") } { VERB(PART($left, "of"), base: "have", s: "has") } { COMPARISON($is) } { $right } { PART($left, "status") }
compare-count =
    there { $right ->
        [one] is
       *[other] are
    } { COMPARISON($is) } { $right } { COUNTED(PART($left, "of"), $right) }
compare-happened = { FORM(PART($left, "happening"), tense: "past") } { DURING(PART($left, "during")) }
compare-never = not once { DURING(PART($left, "during")) } { FORM(PART($left, "happening"), tense: "past") }
compare-turn = it is { term-turn } { $right }
chance = a roll of 0 to 99 is below { $percent }
chance-fixed = { A($percent) }% chance comes up
has_tag =
    { $of } { BE($of) } { $tag ->
        [card_type] { $plural ->
            [yes] { MANY($tag) }
           *[other] { A($tag) }
        }
       *[other] { $tag }
    }
alive = { $of } { BE($of) } alive
has_status =
    { $of } { AGREED($of, base: "have", s: "has") } { $negated ->
        [yes] no{ " " }
       *[other] { "" }
    }{ $status }
in_pile = { $of } { BE($of) } in the { $pile }
can_upgrade = { $of } { BE($of) } upgradable
can_play = { $of } { BE($of) } playable
alike =
    { $of } { BE($of) } the same kind as { $others ->
        [other] { ANY($others) }
       *[one] { $others }
    }
is =
    { $thing } { BE($thing) } { $among ->
        [other] one of{ " " }
       *[one] { "" }
    }{ $among }
any =
    { $of ->
        [items] { PART($of, "of") } { AGREED(PART($of, "of"), base: "have", s: "has") } { $negated ->
            [yes] no
           *[other] any
        } { PART($of, "noun") }
        [relics] { PART($of, "of") } { AGREED(PART($of, "of"), base: "have", s: "has") } { $negated ->
            [yes] no
           *[other] any
        } { PART($of, "noun") }
       *[other] there is { $negated ->
            [yes] no
           *[other] any
        } { ONE($of) }
    }{ ONLY($where, before: " where ") }
any-relative =
    { $negated ->
        [yes] no
       *[other] any
    } { ONE($of) } { $where }
any-done = you do{ NOT() }
all = for every { ONE($of) }, { $where }
all-relative = every { ONE($of) } { $where }
killed =
    { $of } { $negated ->
        [yes] did not kill
       *[other] killed
    }
killed-said =
    { $place ->
        [default] this
       *[other] the { NTH($place) } step
    } { $negated ->
        [yes] does not kill
       *[other] kills
    }
event_is_attack = it is{ NOT() } an attack
intends =
    { $of } { VERB($of, base: "intend", s: "intends") } to { $to ->
        [defend] defend
        [help] help
        [hinder] hinder
        [act] act
       *[attack] attack
    }{ ONLY($tag, before: " with ") }
intends-attack = { intends }
intends-act = { intends }
intends-tag = { $of } { VERB($of, base: "intend", s: "intends") } to use { $tag }
made_move =
    { $of } { $negated ->
        [yes] did not use
       *[other] used
    } { $tag }{ $times ->
        [default] { "" }
       *[other] { " " }{ OFTEN($times) }
    } in the last { $last } { COUNT(term-move, $last) }
made_move-last = { WHOSE($of) } last { term-move } was{ NOT() } { $tag }
holds = { $of } { VERB($of, base: "hold", s: "holds") } { $item }
wields = { $of } { VERB($of, base: "wield", s: "wields") } { $weapon }
wears = { $of } { VERB($of, base: "wear", s: "wears") } { $relic }
sees = { $of } { VERB($of, base: "see", s: "sees") } { $whom }
is_unlocked = { $unlock } is{ NOT() } earned
in_fight = you are{ NOT() } in { A(term-fight) }
fight_is = this is{ NOT() } { TIER($tier) } { term-fight }
boss_is =
    the boss of this { term-act } is{ NOT() }{ ONLY($encounter, before: " ") }{ $encounter ->
        [default] { "" }
       *[other] { $tag ->
            [default] { "" }
           *[other] { " " }and
        }
    }{ ONLY($tag, before: " ") }
boss_is-known = the boss of this { term-act } is{ NOT() } known
in_tutorial = this is{ NOT() } a tutorial
no_enemies =
    { $negated ->
        [yes] not{ " " }
       *[other] { "" }
    }every { term-enemy } has fallen
all_taken =
    { $negated ->
        [yes] not{ " " }
       *[other] { "" }
    }everything has been picked up
is_cleared = the { term-room } is{ NOT() } cleared
door_is = the { COMPASS($side) } door is{ NOT() } { DOOR($state) }

## Rules

rule = { $clause }{ ONLY($if, before: ", if ") }, { $program }
when = when { $it }
before = when { FORM($it, tense: "would") }
rule-opening = start each { term-fight } with { $it }
rule-while = while { $if }, { $it }
rule-early = before other effects, { $it }
rule-late = after other effects, { $it }
rule-reentrant = even if this has caused it, { $it }
rule-fallen = even while fallen, { $it }
rule-limited = { OFTEN($limit) } per { $per }, { $it }
rule-placed =
    while { $granted ->
        [yes] that { term-card }
       *[other] this
    } is in your { $piles }, { $it }
ability =
    { $name }{ ONLY($cost, before: " (", after: ")") }{ $target ->
        [ally] { " " }on { A(term-ally) }
        [side] { " " }on you or { A(term-ally) }
        [anyone] { " " }on anyone
       *[enemy] { "" }
    }{ $key ->
        [default] { "" }
       *[other] , on { CAPITAL($key) }
    }{ $used ->
        [hold] { " " }while held
        [release] { " " }on release
       *[press] { "" }
    }{ ONLY($cooldown_seconds, before: ", every ", after: " s") }{ ONLY($if, before: ", if ") }: { $program }
who =
    { $relation ->
        [ally] { A(term-ally) }
        [side] anyone on { ITS() } side
        [enemy] { A(FOES()) }
        [anyone] anyone
       *[me] { $voice ->
            [bearer] the { term-bearer }
            [enemy] this { term-enemy }
           *[player] you
        }
    }
who-named = { $name }
what-any = { A($noun) }
what-tagged =
    { $tag ->
        [card_type] { A($tag) }
       *[other] { A(TAGGED($noun, $tag)) }
    }
narrowed-with =
    { HEAD($it) } with { $by ->
        [card_type] { MANY($by) }
       *[other] { $by }
    }
narrowed-from = { HEAD($it) } from { $by }
narrowed-in = { HEAD($it) } in { $by }
modifier-more = increase { $value } by { $by }
modifier-less = reduce { $value } by { $by }
modifier-multiply = multiply { $value } by { $by }
modifier-bound =
    { $value } is { $change ->
        [at_least] at least{ " " }
        [at_most] at most{ " " }
       *[set] { "" }
    }{ $by }
modifier-in-order =
    { $it } (in order{ $with ->
        [down] { "" }
       *[other] , rounded { ROUNDING($with) }
    })
modifier-then =
    { $it }{ $nested ->
        [yes] , and after
       *[other] { "." } After
    } each use, { $with }

## Values that rules change

value-attack_dealt = the attack { term-damage } { $who } { VERB($who, base: "deal", s: "deals") }
shift-attack_dealt = { $who } { VERB($who, base: "deal", s: "deals") } { MORE($by) } attack { term-damage }
double-attack_dealt = { $who } { VERB($who, base: "deal", s: "deals") } double attack { term-damage }
value-attack_taken = the attack { term-damage } { $who } { VERB($who, base: "take", s: "takes") }
shift-attack_taken = { $who } { VERB($who, base: "take", s: "takes") } { MORE($by) } attack { term-damage }
double-attack_taken = { $who } { VERB($who, base: "take", s: "takes") } double attack { term-damage }
value-damage_dealt = all { term-damage } { $who } { VERB($who, base: "deal", s: "deals") }
shift-damage_dealt = { $who } { VERB($who, base: "deal", s: "deals") } { MORE($by) } { TAGGED(term-damage, $tag) }
double-damage_dealt = { $who } { VERB($who, base: "deal", s: "deals") } double { TAGGED(term-damage, $tag) }
value-damage_taken = all { term-damage } { $who } { VERB($who, base: "take", s: "takes") }
shift-damage_taken = { $who } { VERB($who, base: "take", s: "takes") } { MORE($by) } { TAGGED(term-damage, $tag) }
double-damage_taken = { $who } { VERB($who, base: "take", s: "takes") } double { TAGGED(term-damage, $tag) }
limit-damage_taken = { $who } { VERB($who, base: "take", s: "takes") } at most { $by } { term-damage } at a time
value-healing = the healing { $who } { VERB($who, base: "receive", s: "receives") }
shift-healing = { $who } { VERB($who, base: "heal", s: "heals") } { MORE($by) }
forbid-healing = { $who } cannot heal
value-cost = the { term-cost } of { $what }{ ONLY($who, before: " for ") }
shift-cost = { $what } costs{ ONLY($who, before: " ") } { MORE($by) }
set-cost = { $what } costs{ ONLY($who, before: " ") } { $by }
value-card_amounts = the amounts on { $what }{ ONLY($who, before: " for ") }
value-playable = whether { $what } can be played{ ONLY($who, before: " by ") }
allow-playable =
    { $who } can play { $what ->
        [default] any { term-card }
       *[other] { $what }
    }, even if it is { KEYWORD(keyword-unplayable) }
forbid-playable =
    { $who } cannot play { $what ->
        [default] any { term-card }
       *[other] { $what }
    }
value-cards_per_turn = the number of { MANY(term-card) } { $who } { VERB($who, base: "draw", s: "draws") } each { term-turn }
shift-cards_per_turn =
    { $who ->
        [you] draw
       *[other] { $who } draws
    } { FEWER($by) } { COUNT(term-card, $by) } each { term-turn }
value-cards_seen = the number of { MANY(term-card) } { $who } can see on top of the { term-draw }
shift-cards_seen = { $who } can see { FEWER($by) } { COUNT(term-card, $by) } on top of the { term-draw }
value-hand_limit = { WHOSE($who) } { term-hand } limit
value-resource_gain = the amount of { $what } { $who } { VERB($who, base: "gain", s: "gains") }
shift-resource_gain =
    { $who } { VERB($who, base: "gain", s: "gains") } { MORE($by) } { $what ->
        [entry] { "" }
       *[other] of{ " " }
    }{ $what }
forbid-resource_gain = { $who } cannot gain { $what }
value-resource_refill = the amount of { $what } { $who } { VERB($who, base: "get", s: "gets") } each { term-turn }
shift-resource_refill =
    { $who } { VERB($who, base: "get", s: "gets") } { MORE($by) } { $what ->
        [entry] { "" }
       *[other] of{ " " }
    }{ $what } each { term-turn }
value-credit = the amount of { $what } that { $who } may be short of when paying
value-stacks_applied = the { MANY(term-stack) } of { $what } { $who } { VERB($who, base: "apply", s: "applies") }
shift-stacks_applied =
    { $who } { VERB($who, base: "apply", s: "applies") } { MORE($by) } { $what ->
        [entry] { "" }
       *[other] of{ " " }
    }{ $what }
value-variable = { OWNED($what, $who) }
value-move_weight = the odds that { $who } { VERB($who, base: "pick", s: "picks") } { A(term-move) }
forbid-move_weight =
    { $who ->
        [enemies] { MANY(term-enemy) }
       *[other] { $who }
    } cannot { $tag ->
        [default] pick { A(term-move) }
       *[other] use { $tag }
    }
value-move_repeats = the number of times running that { $who } can make { A(term-move) }
limit-move_repeats =
    { $who } cannot make the same { term-move } { $by ->
        [1] twice
       *[other] more than { $by } times
    } running
value-intent_shown = whether { WHOSE($who) } intent is shown
allow-intent_shown = { WHOSE($who) } intent is always shown
forbid-intent_shown =
    { $who ->
        [enemies] the intents of { MANY(term-enemy) } are
       *[other] { WHOSE($who) } intent is
    } hidden
value-item_slots = the number of { MANY(term-item) } { $who } can hold
shift-item_slots = { $who } can hold { FEWER($by) } { COUNT(term-item, $by) }
set-item_slots = { $who } can hold exactly { $by } { COUNT(term-item, $by) }
value-price = the prices { $who } { VERB($who, base: "pay", s: "pays") } in { MANY(term-shop) }
shift-price = { $who } { VERB($who, base: "pay", s: "pays") } { MORE($by) } in { MANY(term-shop) }
value-choice_size = the number of things that { $who } { VERB($who, base: "choose", s: "chooses") } one from
shift-choice_size = { $who } { VERB($who, base: "have", s: "has") } { FEWER($by) } to pick from in each choice
value-stock_size = the number of things that { $who } { BE($who) } offered
value-pool_weight = the odds that { $who } { VERB($who, base: "find", s: "finds") } { $what }
value-option_allowed = whether { $who } can choose an option
forbid-option_allowed = { $who } cannot choose any { ONLY($tag, after: " ") }option
value-free_travel = whether { $who } can travel to any stop on the next { term-floor }
allow-free_travel = { $who } can travel to any stop on the next { term-floor }
value-mutation_chance = the percentage of mutated { MANY(term-enemy) } that { $who } { VERB($who, base: "meet", s: "meets") }
value-points = the { MANY(term-point) } that are scored
value-speed = { WHOSE($who) } speed
shift-speed =
    { $who } { VERB($who, base: "move", s: "moves") } { $by }{ $by ->
        [percent] { "" }
        [one] { " " }cell a second
       *[other] { " " }cells a second
    } { $more ->
        [yes] faster
       *[other] slower
    }
value-contact_damage = { WHOSE($who) } contact { term-damage }
value-shot_count = the number of { WHOSE($who) } shots
value-shot_angle = the angle of { WHOSE($who) } shots
value-shot_speed = the speed of { WHOSE($who) } shots
value-shot_size = the size of { WHOSE($who) } shots
value-shot_range = the range of { WHOSE($who) } shots
value-shot_seconds = the duration of { WHOSE($who) } shots
value-shot_pierce = the number of enemies that { WHOSE($who) } shots pierce
value-shot_bounces = the bounces of { WHOSE($who) } shots
value-shot_jumps = the jumps of { WHOSE($who) } shots
value-shot_homing = the homing of { WHOSE($who) } shots
value-shot_offset = the distance at which { WHOSE($who) } shots start
value-ability_cooldown = the cooldown of { WHOSE($who) } abilities
value-magnet = { WHOSE($who) } pickup radius
shift-shot_count =
    { $who ->
        [you] shoot
       *[other] { $who } shoots
    } { $by } { $more ->
        [yes] more
       *[other] fewer
    } at a time
shift-shot_pierce =
    { WHOSE($who) } shots pierce { $by } { $more ->
        [yes] more
       *[other] fewer
    }
shift-shot_bounces =
    { WHOSE($who) } shots bounce off { $by } { $more ->
        [yes] more
       *[other] fewer
    } { $by ->
        [one] wall
       *[other] walls
    }
shift-shot_jumps =
    { WHOSE($who) } shots jump to { $by } { $more ->
        [yes] more
       *[other] fewer
    } { $by ->
        [one] target
       *[other] targets
    }
shift-shot_homing =
    { WHOSE($who) } shots turn toward their prey { $by }{ $by ->
        [percent] { "" }
       *[other] ° a second
    } { $more ->
        [yes] faster
       *[other] slower
    }
value-cooldown = the time between { WHOSE($who) } shots
shift-cooldown =
    { $by ->
        [percent] { $who ->
            [you] wait
           *[other] { $who } waits
        } { $by } { $more ->
            [yes] longer
           *[other] less
        } between shots
       *[other] { $who ->
            [you] shoot
           *[other] { $who } shoots
        } { $by } s { $more ->
            [yes] later
           *[other] sooner
        }
    }

## Events

# Each is asked for in a $tense: present, would, past or not.
event-declared =
    { $who } { $tense ->
        [would] would { $plain }
        [not] { AGREED($who, base: "do", s: "does") } not { $plain }
       *[present] { $present }
    }
event-touched = { $who } { BE($who) } touched by { A(term-opponent) }
event-touch = { $who } { VERB($who, base: "touch", s: "touches", past: "touched") } { A(term-opponent) }
event-bumped = { $who } { VERB($who, base: "run", s: "runs", past: "ran") } into something
event-addressed = { $who } { BE($who) } addressed
event-knocked_back = { $who } { BE($who) } knocked back
event-targeted = { $who } { BE($who) } the { term-target } of { term-damage }
event-attacked = { $who } { BE($who) } attacked
event-attack = { $who } { VERB($who, base: "attack", s: "attacks", past: "attacked") }
event-damaged = { $who } { VERB($who, base: "take", s: "takes", past: "took") } { term-damage }
event-deal_damage = { $who } { VERB($who, base: "deal", s: "deals", past: "dealt") } { term-damage }
event-shield_broken = { $who } { VERB($who, base: "have", s: "has", past: "had") } { $what } broken
event-break_shield = { $who } { VERB($who, base: "break", s: "breaks", past: "broke") } { $what }
event-unblocked = { $who } { VERB($who, base: "take", s: "takes", past: "took") } unblocked { term-damage }
event-deal_unblocked = { $who } { VERB($who, base: "deal", s: "deals", past: "dealt") } unblocked { term-damage }
event-losing_health = { $who } { VERB($who, base: "lose", s: "loses", past: "lost") } { term-health }
event-lethal = { $who } { VERB($who, base: "fall", s: "falls", past: "fell") } to 0 { term-health }
event-health_lost = { $who } { VERB($who, base: "lose", s: "loses", past: "lost") } { term-health }
event-death = { $who } { VERB($who, base: "die", s: "dies", past: "died") }
event-kill = { $who } { VERB($who, base: "kill", s: "kills", past: "killed") } someone
event-healed = { $who } { VERB($who, base: "heal", s: "heals", past: "healed") }
event-revived = { $who } { BE($who) } revived
event-summoned = { $who } { BE($who) } summoned
event-summon = { $who } { VERB($who, base: "summon", s: "summons", past: "summoned") } someone
event-spawned = { $who } { VERB($who, base: "spawn", s: "spawns", past: "spawned") }
event-left = { $who } { VERB($who, base: "leave", s: "leaves", past: "left") } the { term-fight }
event-item_gained = { $who } { VERB($who, base: "gain", s: "gains", past: "gained") } { $what }
event-item_used = { $who } { VERB($who, base: "use", s: "uses", past: "used") } { $what }
event-making_move = { $who } { VERB($who, base: "make", s: "makes", past: "made") } { A(term-move) }
event-mutated = { $who } { VERB($who, base: "mutate", s: "mutates", past: "mutated") }
event-reward_offered = { $who } { BE($who) } offered { $what }
event-shop_stocked = { $who } { BE($who) } shown the stock of { $what }
event-bought = { $who } { VERB($who, base: "buy", s: "buys", past: "bought") } { SOMETHING($tag) }
event-offered = { $who } { BE($who) } offered { SOMETHING($tag) }
event-offer_taken = { $who } { VERB($who, base: "take", s: "takes", past: "took") } { A(term-offer) }
event-offer_skipped = { $who } { VERB($who, base: "skip", s: "skips", past: "skipped") } { A(term-reward) }
event-crafted = { $who } { VERB($who, base: "craft", s: "crafts", past: "crafted") } { $what }
event-phase_changed = { $who } { VERB($who, base: "enter", s: "enters", past: "entered") } a new { term-phase }
event-card_drawn = { $who } { VERB($who, base: "draw", s: "draws", past: "drew") } { $what }
event-card_discarded = { $who } { VERB($who, base: "discard", s: "discards", past: "discarded") } { $what }
event-card_exhausted = { $who } { VERB($who, base: "exhaust", s: "exhausts", past: "exhausted") } { $what }
event-card_cleared = { $who } { VERB($who, base: "discard", s: "discards", past: "discarded") } { $what } at { term-turn } end
event-card_moved = { $who } { VERB($who, base: "move", s: "moves", past: "moved") } { $what }
event-card_created = { $who } { VERB($who, base: "get", s: "gets", past: "got") } { $what } added
event-card_upgraded = { $who } { VERB($who, base: "upgrade", s: "upgrades", past: "upgraded") } { $what }
event-shuffled = { $who } { VERB($who, base: "shuffle", s: "shuffles", past: "shuffled") } the { term-draw }
event-hand_drawn = { $who } { VERB($who, base: "draw", s: "draws", past: "drew") } the { term-turn }'s { term-hand }
event-hand_discarded = { $who } { VERB($who, base: "discard", s: "discards", past: "discarded") } the { term-turn }'s { term-hand }
event-card_played = { $who } { VERB($who, base: "play", s: "plays", past: "played") } { $what }
event-card_resolved = { $who } { VERB($who, base: "finish", s: "finishes", past: "finished") } playing { $what }
event-card_destroyed = { $who } { VERB($who, base: "remove", s: "removes", past: "removed") } { $what } for good
event-card_transformed = { $who } { VERB($who, base: "transform", s: "transforms", past: "transformed") } { A(term-card) } into { $what }
event-relic_gained = { $who } { VERB($who, base: "gain", s: "gains", past: "gained") } { $what }
event-relics_changed = { $who } { VERB($who, base: "have", s: "has", past: "had") } the { MANY(term-relic) } change
event-resource_gained = { $who } { VERB($who, base: "gain", s: "gains", past: "gained") } { $what }
event-resource_lost = { $who } { VERB($who, base: "lose", s: "loses", past: "lost") } { $what }
event-resource_spent = { $who } { VERB($who, base: "spend", s: "spends", past: "spent") } { $what }
event-resource_renewed = { $who } { VERB($who, base: "have", s: "has", past: "had") } { $what } reset
event-payment_short = { $who } { VERB($who, base: "fall", s: "falls", past: "fell") } short of { $what }
event-option_chosen = { $who } { VERB($who, base: "choose", s: "chooses", past: "chose") } an option in { $what }
event-event_opened = { $who } { VERB($who, base: "come", s: "comes", past: "came") } to { $what }
event-status_applied = { $who } { VERB($who, base: "receive", s: "receives", past: "received") } { $what }
event-apply_status = { $who } { VERB($who, base: "apply", s: "applies", past: "applied") } { $what }
event-stacks_lost = { $who } { VERB($who, base: "lose", s: "loses", past: "lost") } { MANY(term-stack) } of { $what }
event-status_ended = { $who } { VERB($who, base: "lose", s: "loses", past: "lost") } all of { $what }
event-status_wearing_off = { $who } { VERB($who, base: "have", s: "has", past: "had") } { $what } wear off
event-turn_start = { $who } { VERB($who, base: "start", s: "starts", past: "started") } { A(term-turn) }
event-turn_end = { $who } { VERB($who, base: "end", s: "ends", past: "ended") } { A(term-turn) }
event-move_made = { $who } { VERB($who, base: "use", s: "uses", past: "used") } { A(term-move) } or ability
event-action_end = { $who } { VERB($who, base: "finish", s: "finishes", past: "finished") } { A(term-card) } or { term-move }
event-variable_changed = { $who } { VERB($who, base: "have", s: "has", past: "had") } { $what } change
event-weapon_gained = { $who } { VERB($who, base: "gain", s: "gains", past: "gained") } { $what }
event-fired = { $who } { VERB($who, base: "fire", s: "fires", past: "fired") } { $what }
event-hit_by_shot = { $who } { BE($who) } hit by { $what }
event-shot_ended = { $who } { VERB($who, base: "see", s: "sees", past: "saw") } { $what } come to its end
event-dashed = { $who } { VERB($who, base: "dash", s: "dashes", past: "dashed") }
event-level_gained = { $who } { VERB($who, base: "gain", s: "gains", past: "gained") } a level
event-land_shot = { $who } { VERB($who, base: "hit", s: "hits", past: "hit") } someone with { $what }
event-moved = { $who } { VERB($who, base: "move", s: "moves", past: "moved") } to another { term-cell }
event-collided = { $who } { BE($who) } pushed into someone
event-procedure = { $who } { BE($who) } affected by { $what }
event-use_procedure = { $who } { VERB($who, base: "use", s: "uses", past: "used") } { $what }
event-scored =
    { MANY(term-point) } { $tense ->
        [would] would be
        [past] were
        [not] are not
       *[present] are
    } scored
event-room_entered = { $what } was entered
event-room_found = { $what } was first entered
event-room_cleared = { $what } was cleared
event-door_unlocked = a door was unlocked with { $what }
event-run_start = the { term-run } started
event-act_start = { $what } started
event-place_entered = { $what } was entered
event-act_end = { $what } ended
event-run_won = the { term-run } was won
event-run_end = the { term-run } ended
event-unlocked = { $what } was earned
event-round_start = { A(term-round) } started
event-round_end = { A(term-round) } ended
event-fight_start = { A(term-fight) } started
event-fight_won = { A(term-fight) } was won
# How a rule on these events starts, in place of “when”.
at-turn_start = at the start of { OWNED(term-turn, $who) }
at-turn_end = at the end of { OWNED(term-turn, $who) }
at-hand_drawn = after { event-hand_drawn }
at-hand_discarded = after { event-hand_discarded }
at-round_start = at the start of each { term-round }
at-round_end = at the end of each { term-round }
at-fight_start = at the start of each { term-fight }
at-fight_won = after each victory
at-room_entered = when you enter { $what }
at-room_found = when you first enter { $what }
at-room_cleared = when you clear { $what }
at-door_unlocked = when you unlock a door with { $what }
at-run_start = at the start of the { term-run }
at-act_start = at the start of { $what }
at-place_entered = when you enter { $what }
at-act_end = at the end of { $what }
at-run_won = when the { term-run } is won
at-run_end = at the end of the { term-run }
at-unlocked = when you earn { $what }
