## The log

log-you = you
log-someone = someone
log-some-card = { A(term-card) }
log-some-move = { A(term-move) }
log-caused = { $cause }: { $it }
log-touch = { $cause }, by touch: { $it }
log-prevented = { FORM($it, tense: "not") }
log-said = { $subject } { VERB($subject, base: "say", s: "says") } “{ $line }”
log-damaged =
    { $subject } { VERB($subject, base: "take", s: "takes") } { $amount } { term-damage }{ $blocked ->
        [0] { "" }
        [all] { " " }(all blocked)
       *[other] { " " }({ $blocked } blocked)
    }{ $lost ->
        [default] { "" }
       *[other] , which costs { $lost } { term-health }
    }
log-health_lost = { $subject } { VERB($subject, base: "lose", s: "loses") } { $amount } { term-health }
log-death = { $subject } { VERB($subject, base: "fall", s: "falls") }
log-healed = { $subject } { VERB($subject, base: "heal", s: "heals") } { $amount }
log-revived = { $subject } { VERB($subject, base: "rise", s: "rises") } with { $amount } { term-health }
log-maximum =
    { WHOSE($subject) } maximum { $what } { $more ->
        [yes] rises
       *[other] falls
    } by { $amount }
log-summoned = { $subject } joins the { term-fight }
log-left = { $subject } { VERB($subject, base: "leave", s: "leaves") } the { term-fight }
log-mutated = { $subject } { VERB($subject, base: "become", s: "becomes") } { $what }
log-level_gained = { $subject } { VERB($subject, base: "reach", s: "reaches") } level { $amount }
log-phase_changed = { $subject } enters { term-phase } { $amount }
log-item_gained = { $subject } { VERB($subject, base: "gain", s: "gains") } { $what }
log-relic_gained = { log-item_gained }
log-weapon_gained = { log-item_gained }
log-item-taken = { $subject } { VERB($subject, base: "pick", s: "picks") } up { $what }
log-item_used = { $subject } { VERB($subject, base: "use", s: "uses") } { $what }{ ONLY($source, before: " on ") }
log-bought = { $subject } { VERB($subject, base: "pay", s: "pays") } { $amount } for { $what }
log-crafted = { $subject } { VERB($subject, base: "craft", s: "crafts") } { $what }
log-card_drawn = { $subject } { VERB($subject, base: "draw", s: "draws") } { $what }
log-card_discarded = { $subject } { VERB($subject, base: "discard", s: "discards") } { $what }
log-card_exhausted = { $subject } { VERB($subject, base: "exhaust", s: "exhausts") } { $what }
log-card_moved =
    { $what } { $what ->
        [other] go
       *[one] goes
    } to the { $pile }
log-card_created = { $subject } { VERB($subject, base: "get", s: "gets") } { $what } in the { $pile }
log-card_upgraded =
    { $subject } { VERB($subject, base: "upgrade", s: "upgrades") } { $what ->
        [other] { MANY(term-card) }
       *[one] { A(term-card) }
    } to { $what }
log-card_destroyed = { $subject } { VERB($subject, base: "remove", s: "removes") } { $what }
log-card_transformed =
    { $subject } { VERB($subject, base: "transform", s: "transforms") } { $what ->
        [other] { MANY(term-card) }
       *[one] { A(term-card) }
    } into { $what }
log-shuffled = { $subject } { VERB($subject, base: "shuffle", s: "shuffles") } the { term-draw }
log-card_played = { $subject } { VERB($subject, base: "play", s: "plays") } { $what }{ ONLY($source, before: " on ") }
log-resource_gained = { $subject } { VERB($subject, base: "gain", s: "gains") } { $amount } { $what }
log-resource_lost = { $subject } { VERB($subject, base: "lose", s: "loses") } { $amount } { $what }
log-status_applied =
    { $amount ->
        [negative] { $subject } { VERB($subject, base: "lose", s: "loses") } { $size } { $what }
       *[other] { log-resource_gained }
    }
log-stacks_lost = { log-resource_lost }
log-payment_short = { $subject } { VERB($subject, base: "fall", s: "falls") } { $amount } { $what } short
log-variable_changed = { $what } is now { $amount }
log-moved = { $subject } { VERB($subject, base: "move", s: "moves") }
log-collided =
    { $subject } { VERB($subject, base: "crash", s: "crashes") } into { $source ->
        [default] something
       *[other] { $source }
    }
log-move_made = { $subject } { VERB($subject, base: "use", s: "uses") } { $move }
log-option_chosen = { $subject } { VERB($subject, base: "choose", s: "chooses") } “{ $move }”
log-turn_end = end of { WHOSE($subject) } { term-turn }
log-round_start = { term-turn } { $amount }
log-fight_won = victory
log-act_start = { $what }
log-place_entered = { term-floor } { $amount }: { $what }
log-room_entered = { $what }
log-room_cleared = { $what } is cleared
log-door_unlocked = { $what } unlocks a door
log-unlocked = unlocked: { $what }
working-change =
    { $cause }: { $change ->
        [subtract] −
        [multiply] ×
        [at_least] at least
        [at_most] at most
        [set] set to
       *[add] +
    } { $amount }
working-blocked = { $it } is blocked
working-lost = { $it } lost
working-all-left = All the { term-health } that was left

## Refusals

refusal-not-now = That cannot be done now.
refusal-no-such-thing = There is no such { term-card }, ability or option.
refusal-already-picked = That has been picked already.
refusal-too-few = Pick at least { $it }.
refusal-too-many = Pick at most { $it }.
refusal-not-in-hand = That { term-card } is not in { term-hand }.
refusal-fallen = Its owner has fallen.
refusal-unplayable = This { term-card } cannot be played.
refusal-used-up = It has been used as often as it may be.
refusal-too-costly = Not enough { $it }.
refusal-requirement = Its requirement is not met.
refusal-only-if = Only if { $it }.
refusal-needs-target = It needs { A(term-target) }.
refusal-wrong-target = It cannot be aimed there.
refusal-only-in-fights = It can be used only in { A(term-fight) }.
refusal-passive = It works by itself.
refusal-gone = It is no longer there.
refusal-no-slot = No { term-item } slot is free.
refusal-no-path = No path leads there.
refusal-bench-full = The bench holds no more { MANY(term-part) }.
refusal-anothers-part = Another { term-hero }'s { MANY(term-part) } are on the bench.
refusal-no-product = These { MANY(term-part) } make nothing yet.
refusal-nothing-to-choose = There is nothing to choose from.
refusal-forbidden = A rule forbids it.
refusal-no-effect = It would do nothing now.
refusal-anothers-option = Only another { term-hero } can choose this.
door-shut = This door opens once { $it }.
door-key = you have the { $it }
door-both = { $it } and { $with }
stall =
    { $limit ->
        [steps] One { term-action } took too many steps
        [chain_depth] Rules kept setting each other off
        [entities] Too many things came into play
        [inputs] One { term-turn } took too many inputs
        [turns] The { term-fight } took too many { MANY(term-turn) }
        [seconds] The level took too long
       *[history] Rules count more past events than can be kept
    }{ ONLY($chain, before: ": ") }.

## Names

# A fighter with their mutations, and their number among those of their kind.
name-fighter =
    { $allied ->
        [yes] Allied{ " " }
       *[other] { "" }
    }{ ONLY($mutations, after: " ") }{ $name }{ ONLY($number, before: " ") }
joint-mutations = { " " }
name-unknown-move = Unknown
name-cell = { CAPITAL(term-cell) } { $it }
name-and-text = { $name }: { $text }
move-idle = Does nothing.
where-start = the start
where-room = { term-room } { $number } ({ $at })
where-floor =
    { term-floor } { $number } ({ $at ->
        [default] the map
       *[other] { $at }
    })

## Inputs, as frontends list them

input-play = play { $it }{ ONLY($target, before: " on ") }
input-use = use { $it }{ ONLY($target, before: " on ") }
input-end-turn = end the { term-turn }
input-pick = pick { $it }
input-unpick = put { $it } back
input-confirm = confirm
input-cancel = cancel
input-continue = continue
input-craft = craft
input-travel = go to { $it }
input-choose = choose { $it }{ ONLY($hero, before: " as ") }
input-take = take { $it }
input-drop = drop { $it }
input-fit = fit { $it }
input-unfit = take { $it } off the bench
input-wear = wear { $it }
input-tick = play { term-second } { $it } of the { term-room }

## Screens of a run

kind-relic = { CAPITAL(term-relic) }
kind-item = { CAPITAL(term-item) }
kind-weapon = { CAPITAL(term-weapon) }
kind-new = New
name-ranked = { $it } { $rank }
name-level = Level { $it }
kind-part = { CAPITAL(term-part) }
your-pile = Your { $it }
pile-unordered = This is not the order of drawing.
next-card = Next { term-card }: { $it }
sort-age = Oldest
sort-name = Name
sort-cost = { CAPITAL(term-cost) }
sort-type = Type
sort-rarity = Rarity
health-of = { $amount }/{ $max } { term-health }
fighter-health = { $name }, { $amount } / { $max } { term-health }
show-hero = Show { $it }
turn-to-hero = Turn to { $it }
intent-next = Next: { $it }
intent-aimed = { $it }, at { $victim }
intent-title = Next { term-move }: { $it }
intent-label = Intends { $name }: { $text }
stop-floor = { CAPITAL(term-floor) } { $it }{ ONLY($flavor, before: " · ") }
stop-label =
    { $open ->
        [yes] Go to{ " " }
       *[other] { "" }
    }{ $name }, { term-floor } { $floor }{ ONLY($boss, before: ": ") }
use-on = Use on { $it }
offer-price = { $it } For { $price } { $currency }.
bench-take-off = Take off { $it }
bench-makes = Makes { $it }
leave-title = Leave this behind?
leave-text = You can still take, for nothing:
leave-line = { $it }{ ONLY($hero, before: ", for ") }
leave-stay = Go back
leave-go = Leave it
ending-run-won = The { term-run } is won.
ending-fight-won = The { term-fight } is won.
ending-in = The { term-run } ends in { $it }.
ending-at = The { term-run } ends at { $it }.
ending-unlocked = Unlocked: { $it }
figure-rooms = { COUNT(term-room, $it) }
figure-cards = { COUNT(term-card, $it) }
figure-floors = { COUNT(term-floor, $it) }
figure-fights = { COUNT(term-fight, $it) }
figure-turns = { COUNT(term-turn, $it) }
figure-minutes =
    { $it ->
        [one] minute
       *[other] minutes
    }
figure-seconds = { COUNT(term-second, $it) }
wielding = Wielding { $it }

## Keys

key-up = Up
key-down = Down
key-left = Left
key-right = Right
key-move = Move
key-mouse = Or by mouse
key-mouse-how = Hold the button, or click
key-aim = Aim
key-aim-how =
    As you move{ $free ->
        [yes] , or point
       *[other] { "" }
    }
key-sprint = Sprint
key-fire = Fire
key-fire-how =
    { $auto ->
        [yes] By itself
       *[other] { $it }, or right button
    }
key-interact = Talk
key-switch = Switch { term-weapon }
key-ability = Ability or { term-item }
key-pause = Pause
key-restart = Restart
key-aim-keys = Aim and fire
key-aim-up = Aim up
key-aim-down = Aim down
key-aim-left = Aim left
key-aim-right = Aim right
key-bag = Bag
pad-confirm = Choose
pad-deck = Deck
pad-map = Map
pad-previous = Previous
pad-next = Next
pad-slot = Ability { $it }
pad-left-stick = Left stick
pad-right-stick = Right stick
pad-waiting = Press a button
pad-for = Button for { $it }
key-waiting = Press a key
key-for = Key for { $it }
# The name of a key of the keyboard.
key-name =
    { $it ->
        [right_click] Right click
        [middle_click] Middle click
       *[other] { $it }
    }

## Menus

setting-language = Language
setting-music = Music
setting-sounds = Sounds
setting-down = { $it } down
setting-up = { $it } up
setting-speed = Battle speed
setting-slow = Slow
setting-normal = Normal
setting-fast = Fast
setting-fastest = Fastest
setting-motion = Motion
setting-full = Full
setting-reduced = Reduced
setting-size = Size
setting-screen = Screen
setting-dead-zone = Stick dead zone
setting-packs = Content packs
setting-add-pack = Add…
setting-off = Off
setting-on = On
setting-window = Window
setting-whole-screen = Whole screen
tab-cards = { CAPITAL(MANY(term-card)) }
tab-relics = { CAPITAL(MANY(term-relic)) }
tab-items = { CAPITAL(MANY(term-item)) }
tab-enemies = { CAPITAL(MANY(term-enemy)) }
tab-statuses = { CAPITAL(MANY(term-status)) }
lobby-locked = Locked. { $it }
lobby-hero =
    { $locked ->
        [yes] { $it } (locked)
       *[other] Choose { $it }
    }
lobby-tutorial = Tutorial: { $it }
profile-best = Best score
recording-name = { CAPITAL(term-run) } { $it }
recording-label = Save a copy of { term-run } { $it }: { $summary }
summary-under-way = { $heroes }, at { $place }
summary-won =
    { $heroes } won{ $score ->
        [default] { "" }
       *[other] , with { $score } { COUNT(term-point, $score) }
    }
summary-lost =
    { $heroes } fell at { $place }{ $score ->
        [default] { "" }
       *[other] , with { $score } { COUNT(term-point, $score) }
    }
summary-stalled = { $heroes } stalled at { $place }
title-pack = With the content pack { $it }
credits-icons = The icons are from { $source }, under the licence { $licence }. They are shown recoloured and outlined.
credits-artists = Icons made by { $it } and others.
credits-release = Release { $it }. Made with Roguewright.
give-up-title = Give up this { term-run }?
give-up-text = A new { term-run } takes the place of the one that is under way: { $it }.
give-up-stay = Keep it
give-up-go = Give it up
quit-title = Quit without saving?
quit-text = Your progress cannot be saved at the moment. If you quit now, it is lost.
quit-stay = Stay
quit-go = Quit anyway

## Notices

# Where one has $it after a full stop, that is one of the causes below.
notice-other-window = You have played on in another window, and this one has caught up with it.
notice-unsaved = Your progress cannot be saved. { $it }
notice-set-aside = { $file } cannot be used. { $it } It is not written over, but set aside when a new one is needed.
notice-unreadable = { $it } Until that is mended, it is left as it is.
notice-settings-unsaved = The settings cannot be saved. { $it }
notice-game-changed = The game has changed since your save, and some things in it are gone.
notice-recording-unsaved = The { term-run } is saved, but its recording is not. { $it }
notice-pack-how = Drop the file of a content pack on this window. Or put it into { $it }, and start the game again.
notice-pack-added = { $it } is switched on. The settings switch it off again.
notice-pack-unreadable = { $file } cannot be used as a content pack. { $it }
notice-pack-unsaved = The pack cannot be kept, so you will have to add it again next time. { $it }
notice-pack-refused = { $name } does not fit this game, and is left out. { $it }
notice-pack-clash = { $name } and { $other } both change { $it }. { $name } wins.
notice-pack-saves = Your saved game is kept, and comes back with the packs that it was played with.
notice-recording-gone = That recording is no longer there.
notice-recording-copied = Saved as { $it }. Send that file to the game's designer.
notice-pack-unreceived = The browser cannot read that file.
notice-pack-rules-clash = { $name } and { $other } both change the same rule. { $name } wins.
notice-unstarted = The { term-run } cannot begin. { $it }

# Why a file cannot be used, or a run cannot begin.
cause-reading = { $file } cannot be read. { $it }
cause-writing = { $file } cannot be written. { $it }
cause-missing = The file or its folder is not there.
cause-forbidden = The system does not allow it.
cause-full = The storage is full.
cause-busy = Another program is using it.
cause-in-the-way = Another file or folder is in the way.
cause-too-large = It is too large.
cause-not-text = It is not text in UTF-8.
cause-system = The system gives the error number { $it }.
cause-unknown = The system gives no cause.
cause-damaged = It is damaged.
cause-damaged-line = It is damaged at line { $it }.
cause-other-kind = It is another kind of file.
cause-newer = It needs a later release of the game.
cause-other-game = It is for another game, { $it }.
cause-needs-pack = It needs the content pack { $it }.
cause-pack-lacks = At { $it } it needs something that the game does not have.
cause-pack-fault = It would give the game an error at { $it }.
cause-hero-gone = { $it } is no longer in the game.
cause-locked = { $it } has not been unlocked yet.
cause-no-map = The game's map cannot be made.
cause-party-too-large = The party and its decks are more than the game allows.
cause-nothing-to-play = What was chosen is not in the game.

# The web page around the game.
page-loading = Loading…
page-needs-script = This page needs JavaScript.
page-unserved = This page runs only from a web server. A game that is exported as one file plays with a double-click.
page-failed = The game cannot start.
page-stopped = The game has stopped. Reload the page to go on.

## Captions of the default theme

# A layer whose text is the English of one of these says it in each language.
caption-next-card = Next { MANY(term-card) }
caption-end-turn = End { term-turn }
caption-next-hero = Next { term-hero }
caption-cancel = Cancel
caption-click-or-press-a-key = Click or press a key to hurry
caption-tap-to-hurry = Tap to hurry
caption-at-type = at { $type }
caption-upgraded = Upgraded
caption-makes = Makes
caption-close = Close
caption-bag = Bag
caption-worn = Worn
caption-pick-one-to-wear-it = Pick one to wear it
caption-weapons = Weapons
caption-relics = Relics
caption-got-it = Got it
caption-amount-blocked = { $amount } blocked
caption-prevented = Prevented
caption-your-turn = Your { term-turn }
caption-turn-amount = { CAPITAL(term-turn) } { $amount }
caption-enemy-turn = { CAPITAL(term-enemy) } { term-turn }
caption-act-amount = { CAPITAL(term-act) } { $amount }
caption-continue = Continue
caption-new-run = New { term-run }
caption-compendium = Compendium
caption-profile = { CAPITAL(term-profile) }
caption-recordings = Recordings
caption-settings = Settings
caption-credits = Credits
caption-quit = Quit
caption-tutorial-name = Tutorial: { $name }
caption-choose-your-hero = Choose your { term-hero }
caption-best-score-best-score = Best score: { $best_score }
caption-make-it-harder-or-stranger = Make it harder, or stranger
caption-take-a-party-of-up = Take a party of up to { $max }
caption-back = Back
caption-start-the-run = Start the { term-run }
caption-amount-of-max-met = { $amount } of { $max } met
caption-nothing-has-been-kept-from = Nothing has been kept from { term-run } to { term-run } so far.
caption-amount-of-max-unlock = { $amount } of { $max } { MANY(term-unlock) }
caption-save-a-copy = Save a copy
caption-the-games-designer-can-watch = The game's designer can watch a recording that you send them, move by move.
caption-less = Less
caption-more = More
caption-keys = Keys
caption-the-games-own-keys = The game's own keys
caption-best-best-score = Best { $best_score }
caption-survive-for-clock = Survive for { $clock }
caption-score-score = Score { $score }
caption-pause = Pause
caption-paused = Paused
caption-ready = Ready?
caption-use-the-sticks-and-buttons = Use the sticks and buttons, or touch the { term-room } to walk there.
caption-menu = Menu
caption-go-on = Go on
caption-begin = Begin
caption-start-again = Start again
caption-press-key-to-go-on = Press { $key } to go on
caption-score-point = { $score } { COUNT(term-point, $score) }
caption-act-floor-floor = { $act } · { CAPITAL(term-floor) } { $floor }
caption-your-progress-is-not-saved = Your progress is not saved.
caption-look-at-the-map = Look at the map
caption-look-through-the-satchel = Look through the { term-satchel }
caption-look-through-the-deck = Look through the { term-deck }
caption-read-the-log = Read the log
caption-amount-of-max-picked = { $amount } of { $max } picked
caption-skip = Skip
caption-confirm = Confirm
caption-pick-on-the-field-amount = Pick on the field: { $amount } of { $max }.
caption-pick-on-the-field = Pick on the field.
caption-fight-won = { CAPITAL(term-fight) } won
caption-place-took-turn-turn = { $place } took { $turn } { COUNT(term-turn, $turn) }.
caption-unlocked-name = Unlocked: { $name }
caption-victory = Victory
caption-defeat = Defeat
caption-game-over = Game over
caption-the-run-has-stalled = The { term-run } has stalled
caption-a-new-best-score = A new best score
caption-the-best-is-best-score = The best is { $best_score }.
caption-play-again = Play again
caption-log = Log
caption-smaller-card = Smaller { MANY(term-card) }
caption-larger-card = Larger { MANY(term-card) }
caption-it-is-empty = It is empty.
caption-nothing-has-happened-yet = Nothing has happened yet.
caption-drop = Drop
caption-use = Use
caption-choose-one = Choose one
caption-leave-the-rest = Leave the rest
caption-leave = Leave
caption-craft = Craft
caption-card-takes-at-least-max = { CAPITAL(A(term-card)) } takes at least { $max } { MANY(term-part) }, and you have { $amount }.
caption-pick-part-to-lay-it = Pick { A(term-part) } to lay it on the bench, or to take it off.
caption-act-act-number = { CAPITAL(term-act) } { $act_number }
caption-the-end-of-act-act = The end of { term-act } { $act_number }
caption-amount-of-max = { $amount } of { $max }
caption-hp = HP
