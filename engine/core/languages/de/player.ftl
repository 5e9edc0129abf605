## The log

log-you = { me }
log-someone = jemand
log-some-card = { EIN(term-card) }
log-some-move = { EIN(term-move) }
log-caused = { $cause }: { CAPITAL($it) }
log-touch = { $cause }, durch Berührung: { CAPITAL($it) }
log-prevented = verhindert, dass { $it }
log-said = { $subject } { AGREED($subject, du: "sagst", er: "sagt", inf: "sagen") }: „{ $line }“
log-damaged =
    { $subject } { AGREED($subject, du: "erleidest", er: "erleidet", inf: "erleiden") } { $amount } { term-damage }{ $blocked ->
        [0] { "" }
        [all] { " " }(ganz geblockt)
       *[other] { " " }({ $blocked } geblockt)
    }{ $lost ->
        [default] { "" }
       *[other] , was { $lost } { term-health } kostet
    }
log-health_lost = { $subject } { VERLIERT($subject) } { $amount } { term-health }
log-death = { $subject } { AGREED($subject, du: "fällst", er: "fällt", inf: "fallen") }
log-healed = { $subject } { AGREED($subject, du: "heilst", er: "heilt", inf: "heilen") } { $amount }
log-revived = { $subject } { AGREED($subject, du: "stehst", er: "steht", inf: "stehen") } mit { $amount } { term-health } wieder auf
log-maximum =
    das Maximum an { $what } { VON($subject) } { $more ->
        [yes] steigt
       *[other] sinkt
    } um { $amount }
-von = von { DAT($it) }
log-summoned = { $subject } tritt in { BEST(term-fight, case: "accusative") } ein
log-left = { $subject } verlässt { BEST(term-fight, case: "accusative") }
log-mutated = { $subject } { AGREED($subject, du: "wirst", er: "wird", inf: "werden") } { $what }
log-level_gained = { $subject } { AGREED($subject, du: "erreichst", er: "erreicht", inf: "erreichen") } Stufe { $amount }
log-phase_changed = { $subject } wechselt in { term-phase } { $amount }
log-item_gained = { $subject } { ERHAELT($subject) } { $what }
log-relic_gained = { log-item_gained }
log-weapon_gained = { log-item_gained }
log-item-taken = { $subject } { AGREED($subject, du: "hebst", er: "hebt", inf: "heben") } { $what } auf
log-item_used = { $subject } benutzt { $what }{ ONLY($source, before: " auf ", case: "accusative") }
log-bought = { $subject } { AGREED($subject, du: "zahlst", er: "zahlt", inf: "zahlen") } { $amount } für { $what }
log-crafted = { $subject } { AGREED($subject, du: "stellst", er: "stellt", inf: "stellen") } { $what } her
log-card_drawn = { $subject } { AGREED($subject, du: "ziehst", er: "zieht", inf: "ziehen") } { $what }
log-card_discarded = { $subject } { AGREED($subject, du: "wirfst", er: "wirft", inf: "werfen") } { $what } ab
log-card_exhausted = { $subject } { AGREED($subject, du: "verbrauchst", er: "verbraucht", inf: "verbrauchen") } { $what }
log-card_moved =
    { $what } { $what ->
        [other] kommen
       *[one] kommt
    } { $pile ->
        [hand] auf
       *[other] in
    } { BEST($pile, case: "accusative") }
log-card_created =
    { $subject } { ERHAELT($subject) } { $what } { $pile ->
        [hand] auf
       *[other] in
    } { BEST($pile, case: "accusative") }
log-card_upgraded =
    { $subject } { AGREED($subject, du: "verbesserst", er: "verbessert", inf: "verbessern") } { $what ->
        [other] { MANY(term-card) }
       *[one] { EIN(term-card, case: "accusative") }
    } zu { $what }
log-card_destroyed = { $subject } { AGREED($subject, du: "entfernst", er: "entfernt", inf: "entfernen") } { $what }
log-card_transformed =
    { $subject } { AGREED($subject, du: "verwandelst", er: "verwandelt", inf: "verwandeln") } { $what ->
        [other] { MANY(term-card) }
       *[one] { EIN(term-card, case: "accusative") }
    } in { $what }
log-shuffled = { $subject } { AGREED($subject, du: "mischst", er: "mischt", inf: "mischen") } { BEST(term-draw, case: "accusative") }
log-card_played = { $subject } { AGREED($subject, du: "spielst", er: "spielt", inf: "spielen") } { $what }{ ONLY($source, before: " auf ", case: "accusative") }
log-resource_gained = { $subject } { ERHAELT($subject) } { $amount } { $what }
log-resource_lost = { $subject } { VERLIERT($subject) } { $amount } { $what }
log-status_applied =
    { $amount ->
        [negative] { $subject } { VERLIERT($subject) } { $size } { $what }
       *[other] { log-resource_gained }
    }
log-stacks_lost = { log-resource_lost }
log-payment_short = { $subject } { HAT($subject) } { $amount } { $what } zu wenig
log-variable_changed = { $what } ist jetzt { $amount }
log-moved = { $subject } { AGREED($subject, du: "bewegst dich", er: "bewegt sich", inf: "bewegen sich") }
log-collided =
    { $subject } { AGREED($subject, du: "prallst", er: "prallt", inf: "prallen") } gegen { $source ->
        [default] etwas
       *[other] { ACC($source) }
    }
log-move_made = { $subject } nutzt { ACC($move) }
log-option_chosen = { $subject } { AGREED($subject, du: "wählst", er: "wählt", inf: "wählen") } „{ $move }“
log-turn_end =
    Ende { $subject ->
        [you] { DEIN(term-turn, case: "genitive") }
       *[other] { BEST(term-turn, case: "genitive") } von { $subject }
    }
log-round_start = { term-turn } { $amount }
log-fight_won = Sieg
log-act_start = { $what }
log-place_entered = { term-floor } { $amount }: { $what }
log-room_entered = { $what }
log-room_cleared = { $what } ist geschafft
log-door_unlocked = { $what } öffnet eine Tür
log-unlocked = freigeschaltet: { $what }
working-change =
    { $cause }: { $change ->
        [subtract] −
        [multiply] ×
        [at_least] mindestens
        [at_most] höchstens
        [set] gesetzt auf
       *[add] +
    } { $amount }
working-blocked = { $it } wird geblockt
working-lost = { $it } verloren
working-all-left = Alles verbliebene { term-health }

## Refusals

refusal-not-now = Das geht gerade nicht.
refusal-no-such-thing = Das gibt es hier nicht.
refusal-already-picked = Das ist schon gewählt.
refusal-too-few = Wähle mindestens { $it }.
refusal-too-many = Wähle höchstens { $it }.
refusal-not-in-hand = { CAPITAL(DIES(term-card)) } ist nicht auf der { term-hand }.
refusal-fallen = Der Besitzer ist gefallen.
refusal-unplayable = { CAPITAL(DIES(term-card)) } kann nicht gespielt werden.
refusal-used-up = Das wurde schon so oft genutzt wie erlaubt.
refusal-too-costly = Nicht genug { $it }.
refusal-requirement = Die Bedingung ist nicht erfüllt.
refusal-only-if = Nur wenn { $it }.
refusal-needs-target = Dafür braucht es { EIN(term-target, case: "accusative") }.
refusal-wrong-target = Dorthin lässt es sich nicht richten.
refusal-only-in-fights = Das geht nur in { EIN(term-fight, case: "dative") }.
refusal-passive = Das wirkt von selbst.
refusal-gone = Das ist nicht mehr da.
refusal-no-slot = Kein Platz für { MANY(term-item, case: "accusative") } ist frei.
refusal-no-path = Kein Weg führt dorthin.
refusal-bench-full = Auf die Werkbank passen keine weiteren { MANY(term-part) }.
refusal-anothers-part = Auf der Werkbank liegen fremde { MANY(term-part) }.
refusal-no-product = Diese { MANY(term-part) } ergeben noch nichts.
refusal-nothing-to-choose = Es gibt nichts zu wählen.
refusal-forbidden = Eine Regel verbietet das.
refusal-no-effect = Das würde gerade nichts bewirken.
refusal-anothers-option = Das kann nur jemand anderes wählen.
door-shut = Diese Tür öffnet sich, sobald { $it }.
door-key = du { $it } hast
door-both = { $it } und { $with }
stall =
    { $limit ->
        [steps] Eine Aktion brauchte zu viele Schritte
        [chain_depth] Regeln lösten einander immer wieder aus
        [entities] Zu viele Dinge kamen ins Spiel
        [inputs] Ein Zug brauchte zu viele Eingaben
        [turns] Der Kampf dauerte zu viele Züge
        [seconds] Der Abschnitt dauerte zu lange
       *[history] Regeln zählen mehr Vergangenes, als sich merken lässt
    }{ ONLY($chain, before: ": ") }.

## Names

name-fighter =
    { $name }{ ONLY($number, before: " ") }{ ONLY($mutations, before: " (", after: ")") }{ $allied ->
        [yes] { " " }(verbündet)
       *[other] { "" }
    }
joint-mutations = ,{ " " }
name-unknown-move = Unbekannt
name-cell = { term-cell } { $it }
name-and-text = { $name }: { $text }
move-idle = Tut nichts.
where-start = Anfang
where-room = { term-room } { $number } ({ $at })
where-floor =
    { term-floor } { $number } ({ $at ->
        [default] Wegkarte
       *[other] { $at }
    })

## Inputs, as frontends list them

input-play = spiele { $it }{ ONLY($target, before: " auf ") }
input-use = benutze { $it }{ ONLY($target, before: " auf ") }
input-end-turn = beende { BEST(term-turn, case: "accusative") }
input-pick = wähle { $it }
input-unpick = lege { $it } zurück
input-confirm = bestätige
input-cancel = brich ab
input-continue = weiter
input-craft = stelle her
input-travel = gehe zu { $it }
input-choose = wähle { $it }{ ONLY($hero, before: " als ") }
input-take = nimm { $it }
input-drop = wirf { $it } weg
input-fit = baue { $it } ein
input-unfit = nimm { $it } von der Werkbank
input-wear = lege { $it } an
input-tick = spiele { term-second } { $it } { BEST(term-room, case: "genitive") }

## Screens of a run

kind-relic = { term-relic }
kind-item = { term-item }
kind-weapon = { term-weapon }
kind-new = Neu
name-ranked = { $it } { $rank }
name-level = Stufe { $it }
kind-part = { term-part }
your-pile = { CAPITAL(DEIN($it)) }
pile-unordered = Das ist nicht die Reihenfolge beim Ziehen.
next-card = Nächste { term-card }: { $it }
sort-age = Älteste
sort-name = Name
sort-cost = Kosten
sort-type = Typ
sort-rarity = Seltenheit
health-of = { $amount }/{ $max } { term-health }
fighter-health = { $name }, { $amount } / { $max } { term-health }
show-hero = Zeige { $it }
turn-to-hero = Weiter zu { $it }
intent-next = Als Nächstes: { $it }
intent-aimed = { $it }, auf { $victim }
intent-title = Nächstes { term-move }: { $it }
intent-label = Plant { $name }: { $text }
stop-floor = { term-floor } { $it }{ ONLY($flavor, before: " · ") }
stop-label =
    { $open ->
        [yes] Gehe zu{ " " }
       *[other] { "" }
    }{ $name }, { term-floor } { $floor }{ ONLY($boss, before: ": ") }
use-on = Auf { $it } anwenden
offer-price = { $it } Für { $price } { $currency }.
bench-take-off = Abnehmen: { $it }
bench-makes = Ergibt { $it }
leave-title = Das zurücklassen?
leave-text = Du kannst noch kostenlos mitnehmen:
leave-line = { $it }{ ONLY($hero, before: ", für ") }
leave-stay = Zurück
leave-go = Zurücklassen
ending-run-won = { CAPITAL(BEST(term-run)) } ist gewonnen.
ending-fight-won = { CAPITAL(BEST(term-fight)) } ist gewonnen.
ending-in = { CAPITAL(BEST(term-run)) } endet hier: { $it }.
ending-at = { CAPITAL(BEST(term-run)) } endet hier: { $it }.
ending-unlocked = Freigeschaltet: { $it }
figure-rooms = { COUNT(term-room, $it) }
figure-cards = { COUNT(term-card, $it) }
figure-floors = { COUNT(term-floor, $it) }
figure-fights = { COUNT(term-fight, $it) }
figure-turns = { COUNT(term-turn, $it) }
figure-minutes =
    { $it ->
        [one] Minute
       *[other] Minuten
    }
figure-seconds = { COUNT(term-second, $it) }
wielding = Ausgerüstet: { $it }

## Keys

key-up = Hoch
key-down = Runter
key-left = Links
key-right = Rechts
key-move = Bewegen
key-mouse = Oder mit der Maus
key-mouse-how = Taste halten oder klicken
key-aim = Zielen
key-aim-how =
    In Laufrichtung{ $free ->
        [yes] { " " }oder per Zeiger
       *[other] { "" }
    }
key-sprint = Sprinten
key-fire = Schießen
key-fire-how =
    { $auto ->
        [yes] Von selbst
       *[other] { $it } oder rechte Maustaste
    }
key-interact = Reden
key-switch = { term-weapon } wechseln
key-ability = Fähigkeit oder { term-item }
key-pause = Pause
key-restart = Neustart
key-aim-keys = Zielen und schießen
key-aim-up = Hoch zielen
key-aim-down = Runter zielen
key-aim-left = Links zielen
key-aim-right = Rechts zielen
key-bag = Beutel
pad-confirm = Wählen
pad-deck = Deck
pad-map = Karte
pad-previous = Voriges
pad-next = Nächstes
pad-slot = Fähigkeit { $it }
pad-left-stick = Linker Stick
pad-right-stick = Rechter Stick
pad-waiting = Drücke eine Taste
pad-for = Controllertaste für { $it }
key-waiting = Drücke eine Taste
key-for = Taste für { $it }
key-name =
    { $it ->
        [right_click] Rechtsklick
        [middle_click] Mittelklick
        [space] Leertaste
        [enter] Eingabe
        [escape] Esc
        [shift] Umschalt
        [backspace] Rücktaste
        [up] Hoch
        [down] Runter
        [left] Links
        [right] Rechts
       *[other] { $it }
    }

## Menus

setting-language = Sprache
setting-music = Musik
setting-sounds = Soundeffekte
setting-down = { $it } leiser
setting-up = { $it } lauter
setting-speed = Kampftempo
setting-slow = Langsam
setting-normal = Normal
setting-fast = Schnell
setting-fastest = Rasend
setting-motion = Bewegung
setting-full = Voll
setting-reduced = Reduziert
setting-size = Größe
setting-screen = Anzeige
setting-dead-zone = Stick-Totzone
setting-packs = Inhaltspakete
setting-add-pack = Hinzufügen…
setting-off = Aus
setting-on = An
setting-window = Fenster
setting-whole-screen = Vollbild
tab-cards = { MANY(term-card) }
tab-relics = { MANY(term-relic) }
tab-items = { MANY(term-item) }
tab-enemies = { MANY(term-enemy) }
tab-statuses = { MANY(term-status) }
lobby-locked = Gesperrt. { $it }
lobby-hero =
    { $locked ->
        [yes] { $it } (gesperrt)
       *[other] Wähle { $it }
    }
lobby-tutorial = Tutorial: { $it }
profile-best = Rekord
recording-name = { term-run } { $it }
recording-label = Kopie von { term-run } { $it } speichern: { $summary }
summary-under-way = { $heroes }, { $place }
summary-won =
    { $heroes }: Sieg{ $score ->
        [default] { "" }
       *[other] , { $score } { COUNT(term-point, $score) }
    }
summary-lost =
    { $heroes }: gefallen, { $place }{ $score ->
        [default] { "" }
       *[other] , { $score } { COUNT(term-point, $score) }
    }
summary-stalled = { $heroes }: festgefahren, { $place }
title-pack = Mit dem Inhaltspaket { $it }
credits-icons = Die Symbole stammen von { $source } und stehen unter der Lizenz { $licence }. Sie sind umgefärbt und umrandet.
credits-artists = Symbole von { $it } und anderen.
credits-release = Version { $it }. Erstellt mit Roguewright.
give-up-title = { CAPITAL(DIES(term-run, case: "accusative")) } aufgeben?
give-up-text = Ein neuer { term-run } ersetzt den aktuellen: { $it }.
give-up-stay = Behalten
give-up-go = Aufgeben
quit-title = Ohne Speichern beenden?
quit-text = Dein Fortschritt lässt sich gerade nicht speichern. Wenn du jetzt beendest, geht er verloren.
quit-stay = Bleiben
quit-go = Trotzdem beenden

## Notices

notice-other-window = Du hast in einem anderen Fenster weitergespielt, und dieses hat aufgeholt.
notice-unsaved = Dein Fortschritt lässt sich nicht speichern. { $it }
notice-set-aside = { $file } ist nicht verwendbar. { $it } Nichts wird überschrieben: Sie wird beiseitegelegt, sobald eine neue nötig ist.
notice-unreadable = { $it } Bis das behoben ist, bleibt alles, wie es ist.
notice-settings-unsaved = Die Einstellungen lassen sich nicht speichern. { $it }
notice-game-changed = Das Spiel hat sich seit dem Speichern geändert, und manches gibt es nicht mehr.
notice-recording-unsaved = { CAPITAL(BEST(term-run)) } ist gespeichert, die Aufzeichnung aber nicht. { $it }
notice-pack-how = Ziehe die Datei eines Inhaltspakets auf dieses Fenster. Oder lege sie in { $it } und starte das Spiel neu.
notice-pack-added = { $it } ist eingeschaltet. In den Einstellungen lässt es sich wieder ausschalten.
notice-pack-unreadable = { $file } ist nicht als Inhaltspaket verwendbar. { $it }
notice-pack-unsaved = Das Paket lässt sich nicht speichern. Füge es beim nächsten Mal erneut hinzu. { $it }
notice-pack-refused = { $name } passt nicht zu diesem Spiel und bleibt außen vor. { $it }
notice-pack-clash = { $name } und { $other } ändern beide { $it }. Es gilt { $name }.
notice-pack-saves = Dein Spielstand bleibt erhalten und kehrt mit den Paketen zurück, mit denen er gespielt wurde.
notice-recording-gone = Diese Aufzeichnung gibt es nicht mehr.
notice-recording-copied = Gespeichert als { $it }. Schicke diese Datei an die Macher des Spiels.
notice-pack-unreceived = Der Browser kann diese Datei nicht lesen.
notice-pack-rules-clash = { $name } und { $other } ändern beide dieselbe Regel. Es gilt { $name }.
notice-unstarted = { CAPITAL(BEST(term-run)) } kann nicht beginnen. { $it }

cause-reading = { $file } lässt sich nicht lesen. { $it }
cause-writing = { $file } lässt sich nicht schreiben. { $it }
cause-missing = Die Datei oder ihr Ordner fehlt.
cause-forbidden = Das System erlaubt es nicht.
cause-full = Der Speicher ist voll.
cause-busy = Ein anderes Programm benutzt die Datei.
cause-in-the-way = Eine andere Datei oder ein Ordner ist im Weg.
cause-too-large = Die Datei ist zu groß.
cause-not-text = Die Datei ist kein Text in UTF-8.
cause-system = Das System meldet die Fehlernummer { $it }.
cause-unknown = Das System nennt keinen Grund.
cause-damaged = Die Datei ist beschädigt.
cause-damaged-line = Die Datei ist in Zeile { $it } beschädigt.
cause-other-kind = Es ist eine andere Art von Datei.
cause-newer = Die Datei braucht eine neuere Version des Spiels.
cause-other-game = Die Datei gehört zu einem anderen Spiel, { $it }.
cause-needs-pack = Die Datei braucht das Inhaltspaket { $it }.
cause-pack-lacks = Bei { $it } braucht es etwas, das dem Spiel fehlt.
cause-pack-fault = Es würde bei { $it } einen Fehler im Spiel verursachen.
cause-hero-gone = { $it } ist nicht mehr im Spiel.
cause-locked = { $it } ist noch nicht freigeschaltet.
cause-no-map = Die Karte des Spiels lässt sich nicht erzeugen.
cause-party-too-large = Die Gruppe und ihre Decks sind größer, als das Spiel erlaubt.
cause-nothing-to-play = Das Gewählte gibt es im Spiel nicht.

page-loading = Wird geladen …
page-needs-script = Diese Seite braucht JavaScript.
page-unserved = Diese Seite läuft nur von einem Webserver. Ein Spiel, das als eine Datei exportiert ist, startet per Doppelklick.
page-failed = Das Spiel kann nicht starten.
page-stopped = Das Spiel wurde angehalten. Lade die Seite neu, um weiterzuspielen.

## Captions of the default theme

caption-next-card = Nächste { MANY(term-card) }
caption-end-turn = { term-turn } beenden
caption-next-hero = Nächster { term-hero }
caption-cancel = Abbrechen
caption-click-or-press-a-key = Klick oder Taste beschleunigt
caption-tap-to-hurry = Tippen beschleunigt
caption-at-type = auf { $type }
caption-upgraded = Verbessert
caption-makes = Ergibt
caption-close = Schließen
caption-bag = Beutel
caption-worn = Angelegt
caption-pick-one-to-wear-it = Wähle etwas zum Anlegen
caption-weapons = { MANY(term-weapon) }
caption-relics = { MANY(term-relic) }
caption-got-it = Verstanden
caption-amount-blocked = { $amount } geblockt
caption-prevented = Verhindert
caption-your-turn = { CAPITAL(DEIN(term-turn)) }
caption-turn-amount = { term-turn } { $amount }
caption-enemy-turn = { term-turn } der { MANY(term-enemy) }
caption-act-amount = { term-act } { $amount }
caption-continue = Weiter
caption-new-run = Neu{ STARK(term-run) } { term-run }
caption-compendium = Kompendium
caption-profile = { term-profile }
caption-recordings = Aufzeichnungen
caption-settings = Einstellungen
caption-credits = Mitwirkende
caption-quit = Beenden
caption-tutorial-name = Tutorial: { $name }
caption-choose-your-hero = Wähle { DEIN(term-hero, case: "accusative") }
caption-best-score-best-score = Rekord: { $best_score }
caption-make-it-harder-or-stranger = Mach es schwerer oder seltsamer
caption-take-a-party-of-up = Als Gruppe, bis zu { $max }
caption-back = Zurück
caption-start-the-run = { term-run } beginnen
caption-amount-of-max-met = { $amount } von { $max } entdeckt
caption-nothing-has-been-kept-from = Bisher ist von { term-run } zu { term-run } nichts geblieben.
caption-amount-of-max-unlock = { $amount } von { $max } { MANY(term-unlock) }
caption-save-a-copy = Kopie speichern
caption-the-games-designer-can-watch = Wer das Spiel gemacht hat, kann eine zugesandte Aufzeichnung Zug um Zug ansehen.
caption-less = Weniger
caption-more = Mehr
caption-keys = Tasten
caption-the-games-own-keys = Standardtasten
caption-best-best-score = Rekord { $best_score }
caption-survive-for-clock = Überlebe noch { $clock }
caption-score-score = { MANY(term-point) } { $score }
caption-pause = Pause
caption-paused = Pausiert
caption-ready = Bereit?
caption-use-the-sticks-and-buttons = Nutze die Sticks und Knöpfe, oder tippe auf ein Ziel, um dorthin zu gehen.
caption-menu = Menü
caption-go-on = Weiter
caption-begin = Los
caption-start-again = Neu beginnen
caption-press-key-to-go-on = Weiter mit { $key }
caption-score-point = { $score } { COUNT(term-point, $score) }
caption-act-floor-floor = { $act } · { term-floor } { $floor }
caption-your-progress-is-not-saved = Dein Fortschritt ist nicht gespeichert.
caption-look-at-the-map = Wegkarte ansehen
caption-look-through-the-satchel = { term-satchel } ansehen
caption-look-through-the-deck = { term-deck } ansehen
caption-read-the-log = Protokoll lesen
caption-amount-of-max-picked = { $amount } von { $max } gewählt
caption-skip = Überspringen
caption-confirm = Bestätigen
caption-pick-on-the-field-amount = Wähle auf dem Spielfeld: { $amount } von { $max }.
caption-pick-on-the-field = Wähle auf dem Spielfeld.
caption-fight-won = { term-fight } gewonnen
caption-place-took-turn-turn = { $place }: { $turn } { COUNT(term-turn, $turn) } bis zum Sieg.
caption-unlocked-name = Freigeschaltet: { $name }
caption-victory = Sieg
caption-defeat = Niederlage
caption-game-over = Spiel vorbei
caption-the-run-has-stalled = { CAPITAL(BEST(term-run)) } steckt fest
caption-a-new-best-score = Ein neuer Rekord
caption-the-best-is-best-score = Der Rekord liegt bei { $best_score }.
caption-play-again = Noch einmal
caption-log = Protokoll
caption-smaller-card = Kleinere { MANY(term-card) }
caption-larger-card = Größere { MANY(term-card) }
caption-it-is-empty = Hier ist nichts.
caption-nothing-has-happened-yet = Noch ist nichts geschehen.
caption-drop = Wegwerfen
caption-use = Benutzen
caption-choose-one = Triff deine Wahl
caption-leave-the-rest = Rest zurücklassen
caption-leave = Gehen
caption-craft = Herstellen
caption-card-takes-at-least-max = { CAPITAL(EIN(term-card)) } braucht mindestens { $max } { MANY(term-part) }, und du hast { $amount }.
caption-pick-part-to-lay-it = Wähle { EIN(term-part, case: "accusative") }, um es auf die Werkbank zu legen oder abzunehmen.
caption-act-act-number = { term-act } { $act_number }
caption-the-end-of-act-act = Ende von { term-act } { $act_number }
caption-amount-of-max = { $amount } von { $max }
caption-hp = LP
