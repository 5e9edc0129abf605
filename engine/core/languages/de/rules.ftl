### German. The translation is model-made. Conditions and events have their verb last, to follow “wenn” or “falls”.

## Terms

term-card = Karte
    .plural = Karten
    .gender = feminine
term-status = Zustand
    .plural = Zustände
    .gender = masculine
    .genitive = Zustands
    .plural-dative = Zuständen
term-relic = Relikt
    .plural = Relikte
    .gender = neuter
    .genitive = Relikts
    .plural-dative = Relikten
term-item = Gegenstand
    .plural = Gegenstände
    .gender = masculine
    .genitive = Gegenstands
    .plural-dative = Gegenständen
term-part = Bauteil
    .plural = Bauteile
    .gender = neuter
    .genitive = Bauteils
    .plural-dative = Bauteilen
term-weapon = Waffe
    .plural = Waffen
    .gender = feminine
term-upgrade = Verbesserung
    .plural = Verbesserungen
    .gender = feminine
term-projectile = Geschoss
    .plural = Geschosse
    .gender = neuter
    .genitive = Geschosses
    .plural-dative = Geschossen
term-mutation = Mutation
    .plural = Mutationen
    .gender = feminine
term-resource = Ressource
    .plural = Ressourcen
    .gender = feminine
term-shield = Schutz
    .plural = Schutz
    .gender = masculine
    .genitive = Schutzes
term-health = Leben
    .plural = Leben
    .gender = neuter
    .genitive = Lebens
term-damage = Schaden
    .plural = Schaden
    .gender = masculine
    .genitive = Schadens
term-stack = Ladung
    .plural = Ladungen
    .gender = feminine
term-point = Punkt
    .plural = Punkte
    .gender = masculine
    .plural-dative = Punkten
term-cost = Kostenwert
    .plural = Kostenwerte
    .gender = masculine
    .genitive = Kostenwerts
term-price = Preis
    .plural = Preise
    .gender = masculine
    .genitive = Preises
term-variable = Zähler
    .plural = Zähler
    .gender = masculine
    .genitive = Zählers
term-procedure = Effekt
    .plural = Effekte
    .gender = masculine
    .genitive = Effekts
term-hero = Held
    .plural = Helden
    .gender = masculine
    .accusative = Helden
    .dative = Helden
    .genitive = Helden
term-enemy = Gegner
    .plural = Gegner
    .gender = masculine
    .genitive = Gegners
    .plural-dative = Gegnern
term-opponent = Widersacher
    .plural = Widersacher
    .gender = masculine
    .genitive = Widersachers
    .plural-dative = Widersachern
term-ally = Gefährte
    .plural = Gefährten
    .gender = masculine
    .accusative = Gefährten
    .dative = Gefährten
    .genitive = Gefährten
term-fighter = Kämpfer
    .plural = Kämpfer
    .gender = masculine
    .genitive = Kämpfers
    .plural-dative = Kämpfern
term-neighbour = Nachbar
    .plural = Nachbarn
    .gender = masculine
    .accusative = Nachbarn
    .dative = Nachbarn
    .genitive = Nachbarn
term-bearer = Träger
    .plural = Träger
    .gender = masculine
    .genitive = Trägers
term-target = Ziel
    .plural = Ziele
    .gender = neuter
    .genitive = Ziels
term-source = Quelle
    .plural = Quellen
    .gender = feminine
term-thing = Ding
    .plural = Dinge
    .gender = neuter
    .genitive = Dings
    .plural-dative = Dingen
term-hand = Hand
    .gender = feminine
term-draw = Nachziehstapel
    .gender = masculine
    .genitive = Nachziehstapels
term-discard = Ablagestapel
    .gender = masculine
    .genitive = Ablagestapels
term-exhaust = Verbrauchsstapel
    .gender = masculine
    .genitive = Verbrauchsstapels
term-banish = Verbannungsstapel
    .gender = masculine
    .genitive = Verbannungsstapels
term-deck = Deck
    .gender = neuter
    .genitive = Decks
term-satchel = Beutel
    .gender = masculine
    .genitive = Beutels
term-move = Manöver
    .plural = Manöver
    .gender = neuter
    .genitive = Manövers
    .plural-dative = Manövern
term-phase = Phase
    .plural = Phasen
    .gender = feminine
term-lane = Bahn
    .plural = Bahnen
    .gender = feminine
term-cell = Feld
    .plural = Felder
    .gender = neuter
    .genitive = Felds
    .plural-dative = Feldern
term-action = Aktion
    .plural = Aktionen
    .gender = feminine
term-turn = Zug
    .plural = Züge
    .gender = masculine
    .genitive = Zugs
    .plural-dative = Zügen
term-round = Runde
    .plural = Runden
    .gender = feminine
term-fight = Kampf
    .plural = Kämpfe
    .gender = masculine
    .genitive = Kampfs
    .plural-dative = Kämpfen
term-floor = Ebene
    .plural = Ebenen
    .gender = feminine
term-act = Akt
    .plural = Akte
    .gender = masculine
    .genitive = Akts
term-run = Lauf
    .plural = Läufe
    .gender = masculine
    .genitive = Laufs
term-profile = Profil
    .plural = Profile
    .gender = neuter
    .genitive = Profils
term-room = Raum
    .plural = Räume
    .gender = masculine
    .genitive = Raums
    .plural-dative = Räumen
term-place = Ort
    .plural = Orte
    .gender = masculine
    .genitive = Orts
term-event = Ereignis
    .plural = Ereignisse
    .gender = neuter
    .genitive = Ereignisses
term-reward = Belohnung
    .plural = Belohnungen
    .gender = feminine
term-shop = Laden
    .plural = Läden
    .gender = masculine
    .genitive = Ladens
term-offer = Angebot
    .plural = Angebote
    .gender = neuter
    .genitive = Angebots
    .plural-dative = Angeboten
term-unlock = Freischaltung
    .plural = Freischaltungen
    .gender = feminine
term-second = Sekunde
    .plural = Sekunden
    .gender = feminine

## Keywords

keyword-exhaust = Verbraucht
meaning-exhaust = Eine verbrauchte Karte bleibt für den Rest { BEST(term-fight, case: "genitive") } beiseite.
keyword-retain = Behalten
meaning-retain = Bleibt am Ende { DEIN(term-turn, case: "genitive") } auf deiner Hand.
keyword-innate = Angeboren
meaning-innate = Liegt zu Beginn { JEDER(term-fight, case: "genitive") } oben auf { DEIN(term-draw, case: "dative") }.
keyword-fleeting = Flüchtig
meaning-fleeting = Wird verbraucht, wenn sie am Ende { DEIN(term-turn, case: "genitive") } noch auf deiner Hand ist.
keyword-banish = Verbannt
meaning-banish = Eine verbannte Karte verlässt { BEST(term-fight, case: "accusative") } und löst nichts aus, was Verbrauchen auslösen würde.
keyword-unplayable = Unspielbar
meaning-unplayable = Kann nicht von deiner Hand gespielt werden.
keyword-x = X-Kosten
meaning-x = Gibt alles aus, was du hast. X ist die ausgegebene Menge.
forms-exhaust = Verbrauche verbrauche verbrauchst verbraucht
forms-banish = Verbanne verbanne
meaning-nothing = Hat selbst keine Wirkung.
meaning-absorbs = Fängt { term-damage } ab, bevor er { term-health } kostet.
meaning-renewal =
    { $it ->
        [clear] Der Rest verfällt zu Beginn des eigenen { GEN(term-turn) }.
        [refill] Füllt sich zu Beginn des eigenen { GEN(term-turn) } auf.
        [add] Wächst zu Beginn des eigenen { GEN(term-turn) }.
       *[keep] Bleibt von { term-turn } zu { term-turn } erhalten.
    }

## Grammar

guess-plural = e>en ung>ungen heit>heiten keit>keiten schaft>schaften ion>ionen er>er el>el en>en >e
guess-gender = e>feminine ung>feminine heit>feminine keit>feminine schaft>feminine ion>feminine chen>neuter lein>neuter >masculine
guess-genitive = s>ses ß>ßes x>xes z>zes e>e >s
guess-plural-dative = n>n s>s e>en er>ern el>eln >
guess-onset = >consonant
decimal-mark = ,
sentence = { $it }.
joint-sentences = { " " }
joint-and =
    { $listed ->
        [last] { " " }und{ " " }
       *[other] ,{ " " }
    }
joint-or =
    { $listed ->
        [last] { " " }oder{ " " }
       *[other] ,{ " " }
    }
joint-commas = ,{ " " }
joint-steps =
    { $listed ->
        [last] { " " }und{ " " }
       *[other] ,{ " " }
    }
joint-then = ; danach:{ " " }
joint-rules = ; und{ " " }
joint-options = ; oder{ " " }
joint-hits = { " " }+{ " " }
bracketed = ({ HEAD($it) })
plural = { MANY($it) }
possessive = { GEN($it) }
quantity = { QUANTITY($it, $unit) }
as-written = { $it }
as-written-each =
    { $form ->
        [many] { $many }
       *[one] { $one }
    }
so-many = { $amount } { $of }
so-many-more = { $amount } { $of } zusätzlich
percent = { $it } %
between = { $least }–{ $most }
always = nichts weiter nötig ist
never = das Unmögliche eintritt
do-nothing = nichts geschieht

## Helpers

-one = { HEAD($it, form: "one") }
-many = { HEAD($it, form: "many") }
-nom = { FORM($it, case: "nominative") }
-acc = { FORM($it, case: "accusative") }
-dat = { FORM($it, case: "dative") }
-gen = { FORM($it, case: "genitive") }
-count =
    { $with ->
        [one] { HEAD($it, form: "whole") }
       *[other] { MANY($it) }
    }
# The endings of articles and adjectives before the noun $it.
-stark =
    { $form ->
        [many] { $case ->
            [dative] en
            [genitive] er
           *[nominative] e
        }
       *[one] { $it ->
            [feminine] { $case ->
                [dative] er
                [genitive] er
               *[nominative] e
            }
            [neuter] { $case ->
                [dative] em
               *[nominative] es
            }
           *[masculine] { $case ->
                [accusative] en
                [dative] em
                [genitive] es
               *[nominative] er
            }
        }
    }
-nach_ein =
    { $form ->
        [many] { STARK($it) }
       *[one] { $case ->
            [dative] { STARK($it) }
            [genitive] { STARK($it) }
            [accusative] { $it ->
                [neuter] { "" }
               *[other] { STARK($it) }
            }
           *[nominative] { $it ->
                [feminine] e
               *[other] { "" }
            }
        }
    }
-schwach =
    { $form ->
        [many] en
       *[one] { $case ->
            [dative] en
            [genitive] en
            [accusative] { $it ->
                [feminine] e
                [neuter] e
               *[masculine] en
            }
           *[nominative] e
        }
    }
-gemischt =
    { $case ->
        [dative] en
        [genitive] en
       *[nominative] { STARK($it) }
    }
-artikel =
    { $form ->
        [many] { $case ->
            [dative] den
            [genitive] der
           *[nominative] die
        }
       *[one] { $it ->
            [feminine] { DIE() }
            [neuter] { DAS() }
           *[masculine] { DER() }
        }
    }
-der =
    { $case ->
        [accusative] den
        [dative] dem
        [genitive] des
       *[nominative] der
    }
-die =
    { $case ->
        [dative] der
        [genitive] der
       *[nominative] die
    }
-das =
    { $case ->
        [dative] dem
        [genitive] des
       *[nominative] das
    }
# The weak ending of a masculine adjective, and that of a feminine or neuter one.
-en =
    { $case ->
        [accusative] en
        [dative] en
        [genitive] en
       *[nominative] e
    }
-e =
    { $case ->
        [dative] en
        [genitive] en
       *[nominative] e
    }
# A noun with its article.
-best = { ARTIKEL($it) } { HEAD($it) }
-ein = ein{ NACH_EIN($it) } { HEAD($it) }
-dein = dein{ NACH_EIN($it) } { HEAD($it) }
-dies = dies{ STARK($it) } { HEAD($it) }
-jener = jen{ STARK($it) } { HEAD($it) }
-jeder = jed{ STARK($it) } { HEAD($it) }
-alle = all{ STARK($it, form: "many") } { MANY($it) }
-any =
    { $it ->
        [counted] ein{ NACH_EIN($it, form: "one") } { ONE($it) }
       *[other] { ONE($it) }
    }
-counted =
    { $it ->
        [counted] { $with ->
            [one] { ONE($it) }
           *[other] { MANY($it) }
        }
       *[other] { GEN($it) }
    }
-owned =
    { $with ->
        [you] { DEIN($it, form: "whole") }
        [pronoun] { $with ->
            [feminine] ihr
           *[other] sein
        }{ NACH_EIN($it, form: "whole") } { HEAD($it, form: "whole") }
       *[other] { BEST($it, form: "whole") } { GEN($with) }
    }
-tagged =
    { $with ->
        [default] { HEAD($it) }
        [card_type] { HEAD($it) }
       *[other] { HEAD($it) } vom Typ { $with }
    }
-verb =
    { $tense ->
        [would] { $inf } { AGREED($it, du: "würdest", er: "würde", inf: "würden") }
        [past] { $past } { $sein ->
            [yes] { AGREED($it, du: "bist", er: "ist", inf: "sind") }
           *[other] { AGREED($it, du: "hast", er: "hat", inf: "haben") }
        }
       *[present] { AGREED($it) }
    }
-agreed =
    { $it ->
        [you] { $du }
        [one] { $er }
        [unsaid] { $plural ->
            [yes] { $inf }
           *[other] { $er }
        }
       *[other] { $inf }
    }
-ist = { NICHT() }{ AGREED($it, du: "bist", er: "ist", inf: "sind") }
-hat = { NICHT() }{ AGREED($it, du: "hast", er: "hat", inf: "haben") }
-wird = { VERB($it, du: "wirst", er: "wird", inf: "werden", past: "worden", sein: "yes") }
-gerichtet =
    { $it ->
        [default] { "" }
        [direction] { " " }in { ACC($it) }
        [named] { " " }in { ACC($it) }
       *[other] { " " }im Winkel { $it }
    }
-erhaelt = { AGREED($it, du: "erhältst", er: "erhält", inf: "erhalten") }
-verliert = { AGREED($it, du: "verlierst", er: "verliert", inf: "verlieren") }
-nicht =
    { $negated ->
        [yes] nicht{ " " }
       *[other] { "" }
    }
-its =
    { $voice ->
        [player] dein
       *[other] sein
    }
-quantity =
    { $it ->
        [plain] { $it } { $with }
        [default] sämtliche { $with }
        [event_amount] ebenso viel { $with }
       *[other] { $with } { HOEHE($it) }
    }
-cards =
    { $it ->
        [plain] { $it } { COUNT(term-card, $it) }
        [event_amount] ebenso viele { MANY(term-card) }
       *[other] so viele { MANY(term-card) } wie { $it }
    }
-stacks =
    { $with ->
        [entry] { QUANTITY($it, $with) }
       *[other] { $it ->
            [plain] { QUANTITY($it, COUNT(term-stack, $it)) } { GEN($with) }
            [default] { QUANTITY($it, COUNT(term-stack, $it)) } { GEN($with) }
            [event_amount] ebenso viele { MANY(term-stack) } { GEN($with) }
           *[other] { MANY(term-stack) } { GEN($with) } { HOEHE($it) }
        }
    }
-some =
    { $with ->
        [entry] { QUANTITY($it, $with) }
       *[other] { $it } von { DAT($with) }
    }
-cells = { $it } { COUNT(term-cell, $it) }
-times =
    { $it ->
        [1] { "" }
        [2] { " " }zweimal
        [plain] { " " }{ $it }-mal
        [counted] { " " }einmal pro { FORM($it, form: "one") }
       *[other] { " " }so oft wie { $it }
    }
-often =
    { $it ->
        [1] einmal
        [2] zweimal
       *[other] { $it }-mal
    }
-comparison =
    { $it ->
        [at_most] höchstens
        [exactly] genau
        [not] nicht
        [more_than] mehr als
        [less_than] weniger als
       *[at_least] mindestens
    }
-lasting =
    { $it ->
        [action] während { DIES($it, case: "genitive") }
        [turn] in { DIES($it, case: "dative") }
       *[other] für den Rest { DIES($it, case: "genitive") }
    }
-during =
    { $it ->
        [this_action] in { DIES(term-action, case: "dative", form: "one") }
        [this_round] in { DIES(term-round, case: "dative", form: "one") }
        [last_round] im letzten { term-turn }
        [this_fight] in { DIES(term-fight, case: "dative", form: "one") }
       *[this_turn] in { DIES(term-turn, case: "dative", form: "one") }
    }
-compass =
    { $it ->
        [north] Nord
        [east] Ost
        [south] Süd
       *[west] West
    }
-door =
    { $it ->
        [locked] verschlossen
        [open] offen
        [hidden] verborgen
       *[closed] geschlossen
    }
-tier =
    { $it ->
        [elite] Elitekampf
        [boss] Bosskampf
       *[ordinary] Standardkampf
    }
-rounding =
    { $it ->
        [up] aufgerundet
        [nearest] gerundet
       *[down] abgerundet
    }
# Its first argument is in the accusative already.
-changing =
    { $change ->
        [add] erhöhe { $it } um { ACC($with) }
        [subtract] verringere { $it } um { ACC($with) }
        [multiply] multipliziere { $it } mit { DAT($with) }
        [at_least] setze { $it } auf mindestens { ACC($with) }
        [at_most] setze { $it } auf höchstens { ACC($with) }
       *[set] setze { $it } auf { ACC($with) }
    }
-more =
    { $more ->
        [yes] mehr
       *[other] weniger
    }
# In or into the pile $it of $with.
-am =
    { $with ->
        [you] { $it ->
            [hand] auf
           *[other] in
        } { OWNED($it, $with, case: "dative") }
        [pronoun] { $it ->
            [hand] auf
           *[other] in
        } { OWNED($it, $with, case: "dative") }
       *[other] { $it ->
            [hand] auf der
            [feminine] in der
           *[other] im
        } { DAT($it) } { GEN($with) }
    }
-zum =
    { $it ->
        [hand] auf
       *[other] in
    } { OWNED($it, $with, case: "accusative") }
-mein =
    { $it ->
        [hand] auf
       *[other] in
    } { DEIN($it, case: "accusative", form: "whole") }
-signed =
    { $it ->
        [negative] { $it }
       *[other] +{ $it }
    }
-hoehe =
    in Höhe { PART($it, "percent") ->
        [50] { GEN($it) }
       *[other] { $it ->
            [add] von { DAT($it) }
            [subtract] von { DAT($it) }
            [multiply] von { DAT($it) }
            [divide] von { DAT($it) }
            [share] von { DAT($it) }
            [constant] von { DAT($it) }
            [named] von { DAT($it) }
            [entry] von { DAT($it) }
           *[other] { GEN($it) }
        }
    }
-etwas =
    { $it ->
        [default] etwas
        [card_type] { EIN($it, case: "accusative") }
       *[other] etwas vom Typ { $it }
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
says-requires = nur spielbar, wenn { $it }
says-endless_upgrades = kann beliebig oft verbessert werden
says-seconds = hält { $it } { COUNT(term-second, $it) } an
says-lasting = bleibt von { term-fight } zu { term-fight } erhalten
says-decay =
    { $all ->
        [yes] endet
       *[other] sinkt
    } { $it ->
        [turn_start] zu Beginn { BEST(term-turn, case: "genitive") } { BEST(term-bearer, case: "genitive") }
        [turn_end] am Ende { BEST(term-turn, case: "genitive") } { BEST(term-bearer, case: "genitive") }
       *[round_end] am Ende { BEST(term-round, case: "genitive") }
    }{ $all ->
        [yes] { "" }
       *[other] { " " }um 1
    }
says-statuses = beginnt mit { $it }
says-stat = { SIGNED($it) } { $of }
says-extra_health = { SIGNED($it) } { term-health }
says-extra_speed = { SIGNED($it) } Tempo
says-extra_contact = { SIGNED($it) } Berührungsschaden
says-extra_accuracy = { SIGNED($it) } % Genauigkeit
says-own_timer = feuert alle { $it } s
says-scale = { $it } % Größe
projectile-hits = wenn { EIN($name) } trifft: { CAPITAL($program) }
flight-returns = { EIN($name) } kehrt zu dir zurück
flight-orbits = { EIN($name) } umkreist dich
flight-homing = { EIN($name) } verfolgt Ziele
flight-pierce = { EIN($name) } durchschlägt { $it } { COUNT(term-target, $it) }
flight-bounces = { EIN($name) } prallt { $it }-mal von Wänden ab
flight-jumps = { EIN($name) } springt { $it }-mal auf ein weiteres Ziel über
at-rank = Auf Rang { $it }: { $text }
says-slot = wird als { $it } getragen
says-extra_score = { SIGNED($it) } { COUNT(term-point, $it) }
says-won_when = du gewinnst, wenn { $it }
says-lost_when = du verlierst, wenn { $it }
says-mutation_seconds = übernimm für { $it } { COUNT(term-second, $it) } { BEST(term-mutation, case: "accusative") } dessen, der dies fallen ließ
says-usable =
    { $it ->
        [at_any_time] auch zwischen { MANY(term-fight, case: "dative") } nutzbar
       *[other] { "" }
    }
says-includes = enthält { $it }
says-when = wird freigeschaltet, sobald { $it }
says-heroes = schaltet { $it } frei
says-cards = { says-heroes }
says-relics = { says-heroes }
says-items = { says-heroes }
says-run_modifiers = { says-heroes }
enemy_phase = wechselt bei { $at_health } % { term-health } { BEST(term-phase, case: "accusative") }{ ONLY($if, before: ", falls ") }{ ONLY($program, before: ", und dann: ") }
enemy_phase-when = wechselt { BEST(term-phase, case: "accusative") }, sobald { $if }{ ONLY($program, before: ", und dann: ") }
move = { $program }
option =
    „{ $label }“{ ONLY($cost, before: " (", after: ")") }{ ONLY($if, before: ", falls ") }{ $secret ->
        [yes] { "" }
       *[other] { ONLY($program, before: ": ") }
    }
offered_option = { $program }{ ONLY($if, before: " (nur falls ", after: ")") }
outcome = { $program }
outcome-percent = ({ $percent } %) { $program }
outcome-odds = ({ $weight } von { $total }) { $program }
outcome-weighted = (mit Gewicht { $weight }) { $program }

## Amounts

amount-plus-each =
    { $it }, { $less ->
        [yes] minus
       *[other] plus
    } { $factor } pro { ONE($each) }
amount-plus-each-live =
    { $it }: { $factor } { $less ->
        [yes] weniger
       *[other] mehr
    } pro { ONE($each) }
amount-plus = { $it }, plus { ACC($rest) }
amount-plus-live = { $it }: { $base } plus { $rest }
amount-each = { $it } pro { ONE($each) }
amount-each-live = { $it }: { $factor } pro { ONE($each) }
amount-total = { HEAD($it) } ({ $total })
share =
    { $percent ->
        [50] { DIE() } Hälfte
       *[other] { $percent } %
    } { GEN($it) }

## Steps with health and resources

damage =
    { $target ->
        [default] verursache
       *[other] füge { DAT($target) }
    }{ $times ->
        [plain] { TIMES($times) }
       *[other] { "" }
    } { QUANTITY($amount, TAGGED(term-damage, $tag)) }{ $style ->
        [attack] { " " }als Angriff
        [plain] { " " }(kein Angriff)
       *[other] { "" }
    }{ $target ->
        [default] { "" }
       *[other] { $target ->
           *[other] { " " }zu
        }
    }{ $times ->
        [plain] { "" }
       *[other] ,{ TIMES($times) }
    }
damage-hits =
    { $target ->
        [default] verursache { $hits } { TAGGED(term-damage, $tag) }
       *[other] füge { DAT($target) } { $hits } { TAGGED(term-damage, $tag) } zu
    }
lose_health = { $target } { VERLIERT($target) } { QUANTITY($amount, term-health) }
lose_health-self = verliere { QUANTITY($amount, term-health) }
lose_health-share = verliere { ACC($amount) }
lose_health-safely =
    { $it }{ $nested ->
        [yes] { " " }(nie tödlich)
       *[other] { "." } Das ist nie tödlich
    }
heal = heile { ACC($target) } um { QUANTITY($amount, term-health) }
heal-self = heile { QUANTITY($amount, term-health) }
heal-share = heile { ACC($amount) }
kill = töte { ACC($target) }
kill-self = { $target } { AGREED($target, du: "stirbst", er: "stirbt", inf: "sterben") }
revive = belebe { ACC($target) } mit { QUANTITY($amount, term-health) } wieder
gain = { $target } { ERHAELT($target) } { SOME($amount, $resource) }
gain-self = erhalte { SOME($amount, $resource) }
gain-loss = { $target } { VERLIERT($target) } { SOME($size, $resource) }
gain-self-loss = verliere { SOME($size, $resource) }
lose = { $target } { VERLIERT($target) } { SOME($amount, $resource) }
lose-self = verliere { SOME($amount, $resource) }
lose-all = { $target } { VERLIERT($target) } { $resource } ganz
lose-self-all = verliere { DEIN($resource, case: "accusative") } vollständig
set_resource = setze { OWNED($resource, $target, case: "accusative") } auf { ACC($amount) }
raise_max =
    erhöhe { $target ->
        [you] dein Maximum an { $resource }
       *[other] das Maximum an { $resource } { GEN($target) }
    } um { ACC($amount) }
raise_max-lower = senke das Maximum { OWNED($resource, $target, case: "genitive") } um { $size }
add_score = erziele { QUANTITY($amount, COUNT(term-point, $amount)) }

## Steps with statuses and variables

apply_status =
    { $target ->
        [default] verursache
       *[other] gib { DAT($target) }
    } { STACKS($amount, $status) }
apply_status-self = erhalte { STACKS($amount, $status) }
apply_status-loss = { $target } { VERLIERT($target) } { STACKS($size, $status) }
apply_status-self-loss = verliere { STACKS($size, $status) }
remove_status =
    entferne { $amount ->
        [default] { $status } ganz
       *[other] { STACKS($amount, $status) }
    } von { DAT($target) }
remove_status-self =
    verliere { $amount ->
        [default] { $status } ganz
       *[other] { STACKS($amount, $status) }
    }
spend_stacks = entferne { QUANTITY($amount, COUNT(term-stack, $amount)) }
dispel = entferne { ACC($statuses) }
mutate =
    gib { DAT($target) } { $mutation ->
        [default] eine zufällige { term-mutation }
       *[other] { $mutation }
    }
change_variable = { CHANGING(OWNED($variable, $of, case: "accusative"), $by) }
change_variable-shared = { CHANGING($variable, $by) }
name_number =
    { $value ->
        [random] würfle
       *[other] merke dir
    } { ACC($value) }
take-aim = nimm { ACC($to) }{ ONLY($from, before: " von ", after: " aus", case: "dative") } ins Visier
name_things = bestimme { ACC($things) }
name_things-look = sieh dir { ACC($things) } an

## Steps with cards

draw = { $target } { AGREED($target, du: "ziehst", er: "zieht", inf: "ziehen") } { CARDS($amount) }
draw-self = ziehe { CARDS($amount) }
discard = wirf { ACC($cards) } ab
exhaust = verbrauche { ACC($cards) }
move_cards =
    lege { ACC($cards) } { $position ->
        [bottom] zuunterst{ " " }
        [random] an zufälliger Stelle{ " " }
       *[top] { "" }
    }{ $holder ->
        [default] { MEIN($to) }
       *[other] { ZUM($to, $holder) }
    }
move_cards-draw =
    { $position ->
        [random] mische { ACC($cards) } in
        [bottom] lege { ACC($cards) } unter
       *[top] lege { ACC($cards) } oben auf
    } { DEIN($to, case: "accusative") }
move_cards-banish = verbanne { ACC($cards) }
create_card = lege { COPIES($card, $amount) } { ZUM($to, $target) }
create_card-yours = lege { COPIES($card, $amount) } { MEIN($to) }
-copies =
    { $with ->
        [1] { ACC($it) }
        [plain] { $with } Kopien von { DAT($it) }
       *[other] so viele Kopien von { DAT($it) } wie { $with }
    }
copy_cards =
    lege { $amount ->
        [1] eine Kopie von { DAT($cards) }
       *[other] { COPIES($cards, $amount) }
    } { MEIN($to) }
shuffle = mische { OWNED(term-draw, $target, case: "accusative") }
shuffle-discards = mische { OWNED(term-discard, $target, case: "accusative") } in { BEST(term-draw, case: "accusative") }
upgrade =
    verbessere { ACC($cards) }{ $lasting ->
        [yes] { " " }für den Rest { BEST(term-run, case: "genitive") }
       *[other] { "" }
    }
destroy_cards = entferne { ACC($cards) } endgültig
transform = verwandle { ACC($cards) } in { ACC($into) }
transform_at_random = verwandle { ACC($cards) } in { ZUFALL($pool, case: "accusative") }
-zufall = ein{ NACH_EIN($it, form: "one") } zufällig{ GEMISCHT($it, form: "one") } { ONE($it) }
-zufaellige = zufällig{ STARK($it, form: "many") } { MANY($it) }
pool = { HEAD($noun) }{ ONLY($name, before: " aus „", after: "“") }
gain_from =
    wähle { $optional ->
        [yes] auf Wunsch{ " " }
       *[other] { "" }
    }1 von { $choices } { ZUFAELLIGE($pool, case: "dative") }{ $to ->
        [deck] { "" }
       *[other] { " " }und lege { $pool ->
            [feminine] sie
            [neuter] es
           *[other] ihn
        } { MEIN($to) }
    }
gain_from-random =
    { $to ->
        [deck] erhalte
       *[other] lege
    } { $optional ->
        [yes] auf Wunsch{ " " }
       *[other] { "" }
    }{ ZUFALL($pool, case: "accusative") }{ $to ->
        [deck] { "" }
       *[other] { " " }{ MEIN($to) }
    }
run_parts = führe die { MANY(term-part) } { DIES(term-card, case: "genitive") } aus
play_cards =
    spiele { ACC($cards) } kostenlos{ ONLY($target, before: " auf ", case: "accusative") }{ ONLY($x, before: " mit X gleich ", case: "dative") }{ $then ->
        [discard] { " " }(danach abgeworfen)
        [exhaust] { " " }(danach verbraucht)
        [banish] { " " }(danach verbannt)
       *[other] { "" }
    }
-scaled =
    { $it ->
        [default] { "" }
        [0.5] { " " }mit halber Stärke
        [2] { " " }mit doppelter Stärke
       *[other] { " " }mit allen Werten mal { $it }
    }
rerun = wiederhole den Effekt { GEN($of) }{ ONLY($target, before: " auf ", case: "accusative") }{ ONLY($x, before: " mit X gleich ", case: "dative") }{ SCALED($scale) }
rerun-same = wiederhole den Effekt { GEN($of) }{ SCALED($scale) }, mit gleichem { term-target } und X
rerun-echo = spiele { ACC($of) } erneut{ SCALED($scale) }
rerun-played = spiele { ACC($of) } erneut{ ONLY($target, before: " auf ", case: "accusative") } mit X gleich { DAT($x) }{ SCALED($scale) }
rerun-shown = nutze das angekündigte { term-move } { GEN($of) }{ ONLY($target, before: " auf ", case: "accusative") }{ ONLY($x, before: " mit X gleich ", case: "dative") }{ SCALED($scale) }

## Choices

choose = wähle { $count } { COUNTED($from, $count, case: "accusative") }
choose-one = wähle { ANY($from, case: "accusative") }
choose-maybe-one = wähle auf Wunsch { ANY($from, case: "accusative") }
choose-up-to = wähle bis zu { $count } { COUNTED($from, $count, case: "accusative") }
choose-any = wähle beliebig viele { COUNTED($from, case: "accusative") }
choose-order = wähle eine Reihenfolge für { ACC($from) }
chosen-several = { $count } { COUNTED($from, $count) }
chosen-one = { ANY($from) }
chosen-maybe-one = bis zu 1 { COUNTED($from, 1) }
chosen-up-to = bis zu { $count } { COUNTED($from, $count) }
chosen-any = beliebig viele { COUNTED($from) }
pile-unsaid = { TAGGED($noun, $tag) }
offer = wähle eins: { $options }
say = sage „{ $text }“
hint = sage „{ $text }“
cue = Signal { $cue }

## Steps with steps inside

if =
    falls { $condition }: { CAPITAL($then) }{ $else ->
        [default] { "" }
       *[other] { $nested ->
            [yes] , und sonst:
           *[other] { "." } Sonst:
        } { CAPITAL($else) }
    }
if-chance =
    in { $percent } % der Fälle: { CAPITAL($then) }{ $else ->
        [default] { "" }
       *[other] { $nested ->
            [yes] , und sonst:
           *[other] { "." } Sonst:
        } { CAPITAL($else) }
    }
repeat =
    { $times ->
        [plain] { OFTEN($times) }
       *[other] { TIMES($times) }
    }: { CAPITAL($program) }
repeat_until = wiederhole, bis { $condition }: { CAPITAL($program) }
for_each =
    für jed{ STARK($things, case: "accusative", form: "one") } { $things ->
        [counted] { ONE($things, case: "accusative") }
       *[other] { GEN($things) }
    }: { CAPITAL($program) }
at_random = zufällig: { $outcomes }
sequence = { $program }
later =
    { $at ->
        [turn_end] am Ende des { $count }. eigenen { GEN(term-turn) }, diesen mitgezählt
        [round_end] am Ende der { $count }. { term-round }, diese mitgezählt
        [fight_start] zu Beginn des { $count }. { GEN(term-fight) } ab jetzt
        [action_end] nach { $count } { MANY(term-action) }
       *[turn_start] zu Beginn des { $count }. eigenen { GEN(term-turn) } ab jetzt
    }: { CAPITAL($program) }
later-next =
    { $at ->
        [turn_end] am Ende { DIES(term-turn, case: "genitive") }
        [round_end] am Ende { DIES(term-round, case: "genitive") }
        [fight_start] zu Beginn des nächsten { GEN(term-fight) }
        [action_end] am Ende { DIES(term-action, case: "genitive") }
       *[turn_start] zu Beginn { ITS() }{ NACH_EIN(term-turn, case: "genitive") } nächsten { GEN(term-turn) }
    }: { CAPITAL($program) }
after_seconds = nach { $seconds } { COUNT(term-second, $seconds) }: { CAPITAL($program) }
grant =
    { $uses ->
        [default] { LASTING($lasts) }
        [1] einmal in { DIES($lasts, case: "dative") }
       *[other] bis zu { OFTEN($uses) } in { DIES($lasts, case: "dative") }
    } gilt: { CAPITAL($rules) }
grant-quoted =
    gib { DAT($to) } { LASTING($lasts) }{ $uses ->
        [default] { "" }
       *[other] { " " }für { $uses } Anwendung{ $uses ->
            [one] { "" }
           *[other] en
        }
    } „{ $rules }“
copy_rules = gib { DAT($to) } { LASTING($lasts) } die Regeln { GEN($from) }
revoke = entferne alle verliehenen Regeln von { DAT($from) }
cancel = verhindere das
change_amount = { CHANGING("die Menge", $by) }
redirect = lenke das auf { ACC($to) } um

## Steps with fighters and turns

summon =
    beschwöre { $amount ->
        [plain] { $amount } × { ACC($enemy) }
       *[other] { ACC($enemy) } so oft wie { $amount }
    }{ summon-details }
summon-one = beschwöre { ACC($enemy) }{ summon-details }
summon-details =
    { $cell ->
        [named] { " " }dort
       *[other] { $lane ->
            [default] { "" }
           *[other] { " " }in { NUMBERED($lane, term-lane) }
        }{ $cell ->
            [default] { "" }
           *[other] { " " }auf { NUMBERED($cell, term-cell) }
        }
    }{ $ahead ->
        [default] { "" }
       *[other] { " " }{ CELLS($ahead) } voraus
    }{ ONLY($place, before: " an Platz ", after: " der Reihe") }{ $hostile ->
        [yes] { " " }auf der Gegenseite
       *[other] { "" }
    }{ $health ->
        [default] { "" }
       *[other] { " " }mit { QUANTITY($health, term-health) }
    }{ $acts_now ->
        [yes] { " " }(handelt noch in { DIES(term-round, case: "dative") })
       *[other] { "" }
    }
-numbered = { $with } { $it }
leave = entferne { ACC($target) } aus { BEST(term-fight, case: "dative") }
leave-self = verlasse { BEST(term-fight, case: "accusative") }
end_fight =
    { BEST(term-fight) } endet mit { $outcome ->
        [defeat] einer Niederlage
       *[victory] einem Sieg
    }
set_move =
    { $target ->
        [pronoun] sein nächstes { term-move }
       *[other] das nächste { term-move } { GEN($target) }
    } ist { $tag }
set_move-queued = { $target } { AGREED($target, du: "nutzt", er: "nutzt", inf: "nutzen") } { $tag } nach dem nächsten { term-move }
rethink = { $target } { AGREED($target, du: "wählst", er: "wählt", inf: "wählen") } ein neues { term-move }
enter_phase = { $target } { AGREED($target, du: "wechselst", er: "wechselt", inf: "wechseln") } in { term-phase } { $number }
enter_phase-self = wechsle in { term-phase } { $number }
finish_turn =
    beende { $voice ->
        [player] { DEIN(term-turn, case: "accusative") }
       *[other] { BEST(term-turn, case: "accusative") } der { MANY(term-hero) }
    }
extra_turn = { $target } { ERHAELT($target) } { EIN(term-turn, case: "accusative") } zusätzlich
extra_turn-self = erhalte { EIN(term-turn, case: "accusative") } zusätzlich
move_in_order = setze { ACC($target) } an Platz { $place } der Zugfolge
push = stoße { ACC($target) } { CELLS($amount) } zurück
push-pull = ziehe { ACC($target) } { CELLS($size) } nach vorn
move_to = bewege { ACC($target) } auf { term-lane } { $lane }, { term-cell } { $cell }
move_to-lane = bewege { ACC($target) } auf { term-lane } { $lane }
move_to-cell = bewege { ACC($target) } auf { term-cell } { $cell }
move_to-on = bewege { ACC($target) } { PART(PART($lane, "it"), "right") } { COUNT(term-lane, PART(PART($lane, "it"), "right")) } weiter
choose_cell =
    wähle ein freies { term-cell }{ $lane ->
        [default] { "" }
       *[other] { " " }in { NUMBERED($lane, term-lane) }
    }{ $freed ->
        [default] { "" }
       *[other] { " " }oder das { ANY($freed, case: "genitive") }
    }

## Steps in rooms

steer =
    lass { ACC($target) } von nun an{ $distance ->
        [default] { "" }
       *[other] { " " }mit { CELLS($distance) } Abstand
    } { $gait ->
        [still] stillstehen
        [flee] fliehen
        [wander] umherstreifen
        [ahead] geradeaus gehen
       *[chase] die Verfolgung aufnehmen
    }
steer-self =
    { $gait ->
        [still] bleib stehen
        [flee] ergreife die Flucht
        [wander] streife umher
        [ahead] geh geradeaus
       *[chase] nimm die Verfolgung auf
    }{ $distance ->
        [default] { "" }
       *[other] , mit { CELLS($distance) } Abstand
    }
-way =
    { $it ->
        [back] um
        [left] nach links
        [right] nach rechts
        [at_random] zufällig
        [to_opponent] zum nächsten { term-opponent }
       *[other] nach { COMPASS($it) }en
    }
face = drehe { ACC($target) } { WAY($way) }
face-self = drehe dich { WAY($way) }
knock_back = schleudere { ACC($target) } { CELLS($amount) } zurück
teleport = teleportiere { ACC($target) } zu{ ONLY($x, before: " Spalte ") }{ ONLY($y, before: " Zeile ") }
teleport-random = teleportiere { ACC($target) } an einen zufälligen Ort
teleport-place = teleportiere { ACC($target) } zu { DAT($to) }{ ONLY($x, before: ", in Spalte ") }{ ONLY($y, before: ", in Zeile ") }
set_doors =
    { $side ->
        [default] jede Tür
       *[other] die { COMPASS($side) }tür
    } wird { DOOR($state) }
drop = lass { $item }{ ONLY($by, before: " bei ", case: "dative") }{ ONLY($x, before: " in Spalte ") }{ ONLY($y, before: " in Zeile ") } fallen
enter_room = betritt { $room }
shoot = schieße { $amount } × { $projectile }{ ONLY($at, before: " auf ", case: "accusative") }{ ONLY($from, before: " von ", after: " aus", case: "dative") }{ GERICHTET($angle) }, je { $spread } Grad versetzt
shoot-one = schieße { EIN($projectile, case: "accusative") }{ ONLY($at, before: " auf ", case: "accusative") }{ ONLY($from, before: " von ", after: " aus", case: "dative") }{ GERICHTET($angle) }
shoot-put = setze { EIN($projectile, case: "accusative") } auf { ACC($from) }{ ONLY($at, before: ", gerichtet auf ", case: "accusative") }{ GERICHTET($angle) }
shoot-copy = schieße { $amount } weitere wie { ACC($projectile) }{ ONLY($at, before: " auf ", case: "accusative") }{ ONLY($from, before: " von ", after: " aus", case: "dative") }{ GERICHTET($angle) }, je { $spread } Grad versetzt
spiral =
    { HEAD($shot) }, jedes Mal um { $degrees } Grad { $clockwise ->
        [yes] im
       *[other] gegen den
    } Uhrzeigersinn gedreht
turn_shots =
    lenke { ACC($shots) } in { $angle ->
        [direction] { ACC($angle) }
        [named] { ACC($angle) }
       *[other] den Winkel { $angle }
    } um
remove_shots = entferne { ACC($shots) }
dash =
    lass { ACC($target) } { CELLS($amount) } weit{ GERICHTET($angle) }{ ONLY($seconds, before: " in ", after: " s") }{ $untouchable ->
        [yes] { " " }unberührbar
       *[other] { "" }
    } vorstoßen
dash-self =
    stoße { CELLS($amount) } weit{ GERICHTET($angle) }{ ONLY($seconds, before: " in ", after: " s") }{ $untouchable ->
        [yes] { " " }unberührbar
       *[other] { "" }
    } vor
leap = lass { ACC($target) }{ ONLY($seconds, before: " in ", after: " s") } zu { DAT($to) } springen
leap-self = springe{ ONLY($seconds, before: " in ", after: " s") } zu { DAT($to) }
wear = lege { ACC($relic) } an
drop_from = lass { EIN($pool, case: "accusative") }{ ONLY($at, before: " bei ", case: "dative") }{ ONLY($currency, before: " gegen ") }{ ONLY($price, before: " für ") } fallen
gain_weapon = { $target } { ERHAELT($target) } { $weapon }
gain_weapon-self = erhalte { $weapon }

## Steps of a run

gain_item = { $target } { ERHAELT($target) } { ACC($item) }
gain_item-self = erhalte { ACC($item) }
lose_items = verliere { ACC($items) }
gain_relic = { $target } { ERHAELT($target) } { ACC($relic) }
gain_relic-self = erhalte { ACC($relic) }
lose_relics = verliere { ACC($relics) }
move_relic = lege { ACC($relic) } an Platz { $slot }
offer_from = finde { $amount } { ZUFAELLIGE($pool, case: "accusative") }{ ONLY($price, before: " für je ", case: "accusative") }
offer_from-one = finde { ZUFALL($pool, case: "accusative") }{ ONLY($price, before: " für ", case: "accusative") }
offer_from-choice = finde 1 von { $amount } { ZUFAELLIGE($pool, case: "dative") }{ ONLY($price, before: " für ", case: "accusative") }
offer_resource = finde { SOME($amount, $resource) }{ ONLY($price, before: " für ", case: "accusative") }
offer_card = finde { ACC($card) }{ ONLY($price, before: " für ", case: "accusative") }
offer_relic = finde { ACC($relic) }{ ONLY($price, before: " für ", case: "accusative") }
offer_item = finde { ACC($item) }{ ONLY($price, before: " für ", case: "accusative") }
offer_weapon = finde { ACC($weapon) }{ ONLY($price, before: " für ", case: "accusative") }
change_offers = { CHANGING(OFFERED($offers, $part), $by) }
-offered =
    { $with ->
        [amount] die Menge
       *[price] den Preis
    } { GEN($it) }
upgrade_offers = verbessere { ACC($offers) }
withdraw_offers = ziehe { ACC($offers) } zurück
take_offers = nimm { ACC($offers) } kostenlos
restock =
    fülle { $offers ->
        [default] { BEST(term-shop, case: "accusative") }
       *[other] { ACC($offers) }
    } neu auf
fight =
    bestreite { BEST(term-fight, case: "accusative") } „{ $encounter }“{ $tier ->
        [default] { "" }
       *[other] { " " }({ TIER($tier) })
    }
fight-drawn = beginne einen { TIER($tier) }
start_event =
    beginne { $event ->
        [default] { EIN(term-event, case: "accusative") } { DIES(term-act, case: "genitive") }
       *[other] { BEST(term-event, case: "accusative") } „{ $event }“
    }{ $each ->
        [default] { "" }
       *[other] , einmal pro { ONE($each) }
    }
page = zeige eine Seite: { $story }
add_options = du kannst auch wählen: { $options }
offer_reward = erhalte { BEST(term-reward, case: "accusative") } „{ $reward }“
offer_reward-repeated = erhalte { $count } × { $reward }
open_shop = besuche „{ $shop }“
open_workbench = öffne „{ $workbench }“

## Fighters and things

one-of =
    { $form ->
        [many] { HEAD($whole, form: "whole") }
       *[one] ein{ STARK($noun) } { GEN($whole) }
    }
chosen = { BEST(term-target) }
me =
    { $case ->
        [accusative] dich
        [dative] dir
        [genitive] von dir
       *[nominative] du
    }
me-bearer = { BEST(term-bearer) }
me-pronoun =
    { $noun ->
        [feminine] { $case ->
            [dative] ihr
            [genitive] von ihr
           *[nominative] sie
        }
        [neuter] { $case ->
            [dative] ihm
            [genitive] von ihm
           *[nominative] es
        }
       *[masculine] { $case ->
            [accusative] ihn
            [dative] ihm
            [genitive] von ihm
           *[nominative] er
        }
    }
me-enemy = { DIES(term-enemy) }
it = { JENER($noun) }
it-thing = jen{ STARK(term-thing) }
it-current = { ARTIKEL($noun) } jeweilig{ SCHWACH($noun) } { HEAD($noun) }
it-unsaid = { "" }
this =
    { $case ->
        [dative] diesem
        [genitive] hiervon
       *[nominative] dies
    }
this-thing = { DIES($noun) }
this-granted = { JENER($noun) }
enemies =
    { $voice ->
        [player] { ALLE(term-enemy) }
       *[other] { ALLE(term-opponent) }
    }
enemies-each =
    { $voice ->
        [player] { HEAD(term-enemy) }
       *[other] { HEAD(term-opponent) }
    }
random_enemy =
    { $voice ->
        [player] { ZUFALL(term-enemy) }
       *[other] { ZUFALL(term-opponent) }
    }
weakest_enemy = { ARTIKEL($noun) } schwächst{ SCHWACH($noun) } { enemies-each }
nearest_enemy = { ARTIKEL($noun) } nächst{ SCHWACH($noun) } { enemies-each }
allies = all{ STARK($noun, form: "many") } anderen { MANY($noun) }
allies-each = { HEAD($noun) }
own_side = { ALLE($noun) }
own_side-each = { HEAD(term-fighter) } { ITS() }er Seite
weakest_ally = { ARTIKEL($noun) } schwächst{ SCHWACH($noun) } { HEAD($noun) }
fallen_allies = all{ STARK($noun, form: "many") } gefallenen { MANY($noun) }
fallen_allies-each =
    gefallen{ $form ->
        [many] en
       *[one] { $case ->
            [accusative] en
            [dative] en
            [genitive] en
           *[nominative] er
        }
    } { HEAD($noun) }
everyone = { ALLE($noun) }
everyone-each = { HEAD($noun) }
party = { BEST($noun, form: "many") }
party-each = { HEAD($noun) }
neighbors = { BEST($noun, form: "many") } { GEN($of) }
neighbors-each = { HEAD($noun) } { GEN($of) }
owner =
    { DER() } Besitzer{ $case ->
        [genitive] s
       *[other] { "" }
    } { GEN($of) }
giver =
    { DER() } Urheber{ $case ->
        [genitive] s
       *[other] { "" }
    } { GEN($of) }
enemy = { term-enemy } { $number }
friend = Freund { $number }
opposite = { DAS() } Gegenüber { GEN($of) }
opposite-each = Gegenüber { GEN($of) }
at_cell = { ARTIKEL($noun) } { at_cell-each }
at_cell-each =
    { $side ->
        [ally] { HEAD(term-ally) }
       *[enemy] { HEAD(term-enemy) }
    } auf { term-lane } { $lane }, { term-cell } { $cell }
nearby = { HEAD($from) } im Umkreis von { CELLS($within) } um { ACC($of) }
nearby-each = { nearby }
in_circle = { HEAD($from) } in einem Kreis mit Radius { $radius }{ ONLY($of, before: " um ", case: "accusative") }
in_arc = { HEAD($from) } in einem Bogen von { $degrees } Grad mit Radius { $radius }{ ONLY($of, before: " von ", after: " aus", case: "dative") }{ GERICHTET($angle) }
in_line = { HEAD($from) } auf einer Linie der Länge { $length }{ ONLY($width, before: " und Breite ") }{ ONLY($of, before: " von ", after: " aus", case: "dative") }{ GERICHTET($angle) }
in_box = { HEAD($from) } in einem Rechteck von { $width } mal { $height }{ ONLY($of, before: " um ", case: "accusative") }
nearest = wer von { DAT($from) } { DAT($to) } am nächsten ist
shots_near =
    { $whose ->
        [side] eigene
       *[opponents] feindliche
    } { MANY(term-projectile) } im Umkreis von { CELLS($within) }{ ONLY($of, before: " um ", case: "accusative") }
place_of = { $of }
point = { DER() } Punkt { $x }, { $y }
offset = { DER() } Punkt { CELLS($distance) } von { DAT($from) }{ GERICHTET($angle) }
free_spot = { DIE() } nächst{ E() } frei{ E() } Stelle bei { DAT($near) }
random_spot =
    { DIE() } zufällig gewählt{ E() } Stelle { $beyond ->
        [default] höchstens
       *[other] { $beyond } bis
    } { FORM(CELLS($within), case: "nominative") } von { DAT($near) } entfernt
event_source =
    { $role ->
        [the_attacker] { DER() } Angreifer{ $case ->
            [genitive] s
           *[other] { "" }
        }
        [its_target] { BEST(term-target) } davon
       *[other] { DER() } Auslöser{ $case ->
            [genitive] s
           *[other] { "" }
        }
    }
event_subject = { DER() } Betroffen{ EN() }
event_subject-victim =
    { DAS() } Opfer{ $case ->
        [genitive] s
       *[other] { "" }
    }
event_subject-enemy = { JENER(term-enemy) }
event_subject-opponent = { JENER(term-opponent) }
event_subject-ally = { JENER(term-ally) }
event_thing = { JENER($noun) }
event_thing-first = { ARTIKEL($noun) } auslösend{ SCHWACH($noun) } { HEAD($noun) }
named_things = { $name }
named_things-said =
    { $many ->
        [yes] { JENER($noun, form: "many") }
       *[other] { JENER($noun) }
    }
named_things-chosen = { ARTIKEL($noun, form: "many") } gewählten { MANY($noun) }
named_things-nth =
    { $many ->
        [yes] { DIE() } { $place }. Auswahl
       *[other] { ARTIKEL($noun) } { $place }. { HEAD($noun) }
    }
named-parameter = „{ $name }“
pile = { ARTIKEL($noun, form: "many") } { TAGGED($noun, $tag, form: "many") } { AM($pile, $of) }
pile-each =
    { TAGGED($noun, $tag) } { AM($pile, $of) }{ $other ->
        [yes] { " " }außer dieser
       *[other] { "" }
    }
statuses = { ARTIKEL($noun, form: "many") } { TAGGED($noun, $tag, form: "many") } auf { DAT($of) }
statuses-each = { TAGGED($noun, $tag) } auf { DAT($of) }
items =
    { $of ->
        [you] { DEIN($noun, form: "many") }
       *[other] { BEST($noun, form: "many") } { GEN($of) }
    }
items-each = { HEAD($noun) } { GEN($of) }
relics =
    { $of ->
        [you] { DEIN($noun, form: "many") }
       *[other] { BEST($noun, form: "many") } { GEN($of) }
    }
relics-each = { HEAD($noun) } { GEN($of) }
offers = { ARTIKEL($noun, form: "many") } { TAGGED($noun, $tag, form: "many") }{ offers-sort }
offers-each = { TAGGED($noun, $tag) }{ offers-sort }
offers-sort =
    { $only ->
        [cards] { " " }an { MANY(term-card) }
        [relics] { " " }an { MANY(term-relic, case: "dative") }
        [items] { " " }an { MANY(term-item, case: "dative") }
        [resources] { " " }an { MANY(term-resource) }
       *[things] { "" }
    }{ ONLY($of, before: " für ", case: "accusative") }
filter =
    { ARTIKEL($noun, form: "many") } { MANY($from) }, { $where ->
        [relative] die { FORM($where, plural: "yes") }
       *[other] für die gilt, dass { $where }
    },
filter-chip = { $from }, wenn { $where }
filter-each =
    { HEAD($from) }, { $where ->
        [relative] { $form ->
            [many] die { FORM($where, plural: "yes") }
           *[one] { ARTIKEL($noun, case: "nominative") } { $where }
        }
       *[other] wofür gilt, dass { $where }
    },
sorted = { HEAD($from) } (nach { DAT($by) }, { sorted-order })
sorted-each = { sorted }
sorted-order =
    { $order ->
        [highest_first] absteigend
       *[lowest_first] aufsteigend
    }
first =
    { ARTIKEL($noun, form: "many") } { $last ->
        [yes] letzten
       *[other] ersten
    } { $count } { COUNTED($from, $count) }
first-one =
    { ARTIKEL($noun) } { $last ->
        [yes] letzt
       *[other] erst
    }{ SCHWACH($noun) } { COUNTED($from, 1) }
first-top =
    { $count ->
        [1] { DIE() } oberst{ E() } { term-card }
       *[other] { ARTIKEL($noun, form: "many") } obersten { $count } { MANY(term-card) }
    } { OWNED(term-draw, PART($from, "of"), case: "genitive") }
first-best =
    { ARTIKEL($noun) } { ONE($among) } mit { $order ->
        [highest_first] dem höchsten
       *[lowest_first] dem niedrigsten
    } Wert bei { $measure }
random_of = { $count } zufällig{ STARK($noun, form: "many") } { COUNTED($from, $count) }
random_of-one = ein{ NACH_EIN($noun) } zufällig{ GEMISCHT($noun) } { COUNTED($from, 1) }
except = { HEAD($from) } außer { DAT($without) }
except-each = { except }
except-rest = { DER() } Rest
after = { HEAD($from) } nach { DAT($thing) }
after-each = { after }
same_as = ein{ NACH_EIN(term-card) } Kopie { GEN($of) }
same_as-status = { HEAD($of) }
same_as-chip = dasselbe wie { $of }
event_topic = { JENER($noun) }
random_entry = { ZUFALL($noun) }{ ONLY($tag, before: " vom Typ ") }
named_entry = { $name }

## Numbers

add = { HEAD($left) } + { HEAD($right) }
subtract = { HEAD($left) } − { HEAD($right) }
multiply = { HEAD($left) } × { HEAD($right) }
divide = { HEAD($left) } ÷ { HEAD($right) }
remainder = { DER() } Rest von { DAT($left) } ÷ { DAT($right) }
min = { DAS() } Minimum aus { DAT($left) } und { DAT($right) }
max = { DAS() } Maximum aus { DAT($left) } und { DAT($right) }
round = { HEAD($value) } ({ ROUNDING($way) })
random = { HEAD($from) } bis { HEAD($to) }
either = { HEAD($then) }, falls { $condition }, und sonst { HEAD($else) }
x = X
constant = { $constant }
named = { $name }
named-said =
    { $place ->
        [default] jen{ STARK(term-card) }
       *[other] { DIE() } { $place }.
    } Zahl
named-angle =
    { $place ->
        [default] jene
       *[other] { DIE() } { $place }.
    } Richtung
result = { result-part } ({ $of })
result-said = { result-part }{ ONLY($place, before: " beim ", after: ". Schritt") }
result-part =
    { $part ->
        [asked] { DIE() } verlangt{ E() } Menge
        [absorbed] { DER() } geblockt{ EN() } { HEAD(term-damage) }
        [left_over] { DER() } Überschuss
        [amount] { DIE() } Menge
       *[lost] { DIE() } verloren{ E() } Menge
    }
event_amount = jen{ STARK(term-card) } Menge
variable = { OWNED($variable, $of) }
variable-shared = { $variable }
resource = { OWNED($resource, $of) }
resource-each =
    { $resource }, { $resource ->
        [feminine] die
        [neuter] das
       *[masculine] den
    } { $of } { HAT($of) }
resource_max =
    { $of ->
        [you] dein{ NACH_EIN($resource) } maximal{ GEMISCHT($resource) } { HEAD($resource) }
        [pronoun] sein{ NACH_EIN($resource) } maximal{ GEMISCHT($resource) } { HEAD($resource) }
       *[other] { ARTIKEL($resource) } maximal{ SCHWACH($resource) } { HEAD($resource) } { GEN($of) }
    }
stacks = { DIE() } Zahl der { MANY(term-stack) }
stacks-each = { term-stack }
status_stacks = { OWNED($status, $of) }
status_stacks-each = { $status } auf { DAT($of) }
stacks_of = { DIE() } Zahl der { MANY(term-stack, case: "genitive") } { GEN($statuses) }
stacks_of-each = { term-stack } { GEN($statuses) }
cost = { OWNED(term-cost, $of) }
printed_cost = { DER() } aufgedruckt{ EN() } { HEAD(term-cost) } { GEN($of) }
parts_cost = { DIE() } Summe an { $resource } der { MANY(term-part, case: "genitive") }
upgrades = { DIE() } Zahl der Verbesserungen { GEN($of) }
upgrades-each = Verbesserung { GEN($of) }
count =
    { DIE() } Zahl { $of ->
        [counted] der { MANY($of, case: "genitive") }
       *[other] { GEN($of) }
    }
count-each =
    { $of ->
        [counted] { ONE($of) }
       *[other] { PART($of, "noun") } aus { DAT($of) }
    }
sum = { DIE() } Summe von { DAT($value) } über { ACC($of) }
place = { DER() } Platz { GEN($thing) } unter { DAT($among) }
history = { DIE() } Zahl der Male, die { history-what },
history-each = Mal, bei dem { history-what }
history-total = { DIE() } Gesamtmenge, als { history-what },
history-what = { FORM($happening, tense: "past") }{ ONLY($like, before: " (wie ", after: ")") } ({ DURING($during) })
turn = { DIE() } Nummer { BEST(term-turn, case: "genitive") }
phase = { OWNED(term-phase, $of) }
intent =
    { $part ->
        [hits] { DIE() } geplant{ E() } Trefferzahl
        [gain] { DIE() } geplant{ E() } Abwehr
       *[damage] { DER() } geplant{ EN() } { HEAD(term-damage) }
    } { GEN($of) }
lane = { OWNED(term-lane, $of) }
cell = { OWNED(term-cell, $of) }
offer_number =
    { $part ->
        [amount] { DIE() } Menge
       *[price] { DER() } Preis
    } { GEN($of) }
floor = { BEST(term-floor) }
floor-each = erreichte { term-floor }
act_floor = { BEST(term-floor) } in { DIES(term-act, case: "dative") }
floors_cleared = { DIE() } Zahl der geschafften { MANY(term-floor) }
floors_cleared-each = geschaffte { term-floor }
act = { DIE() } Nummer { BEST(term-act, case: "genitive") }
party_size = { DIE() } Größe der Gruppe
party_size-each = { term-hero } in der Gruppe
score = { DIE() } Punktzahl
score-each = erzielten { term-point }
best_score = { DER() } Rekord
speed = { DAS() } Tempo { GEN($of) }
contact = { DER() } Berührungsschaden { GEN($of) }
distance = { DER() } Abstand { GEN($of) } zu { DAT($to) }
facing = { DIE() } Blickrichtung { GEN($of) }
direction = { DIE() } Richtung{ ONLY($from, before: " von ", case: "dative") } zu { DAT($to) }
distance_between = { DER() } Abstand zwischen { DAT($from) } und { DAT($to) }
hits = { DIE() } Trefferzahl { GEN($of) }
generation = { DIE() } Generation { GEN($of) }
seconds_held = { DIE() } Zahl der gehaltenen { MANY(term-second) }
seconds_held-each = gehaltene { term-second }
level = { DIE() } Stufe { GEN($of) }
rank = { DER() } Rang { GEN($of) }
rank-each = Rang{ ONLY($of, before: " ", case: "genitive") }
column = { DIE() } Spalte { GEN($of) }
row = { DIE() } Zeile { GEN($of) }
seconds = { DIE() } Zahl der { MANY(term-second) } in { DIES(term-room, case: "dative") }
seconds-each = { term-second } in { DIES(term-room, case: "dative") }
pickups =
    { DIE() } Zahl der { $item ->
        [default] { MANY(term-thing, case: "genitive") }
       *[other] { MANY($item) }
    } am Boden
shots_in_flight = { DIE() } Zahl der fliegenden { MANY(term-projectile, case: "genitive") }
shots_in_flight-each = fliegendes { term-projectile }

## Conditions

and = { HEAD($left) } und { HEAD($right) }
or = { HEAD($left) } oder { HEAD($right) }
not = nicht zutrifft, dass { $condition }
compare = { $left } { COMPARISON($is) } { $right } ist
compare-chip = { compare }
compare-stacks = dies { COMPARISON($is) } { $right } { COUNT(term-stack, $right) } hat
compare-status = { PART($left, "of") } { COMPARISON($is) } { $right } { PART($left, "status") } { HAT(PART($left, "of")) }
compare-count = es { COMPARISON($is) } { $right } { COUNTED(PART($left, "of"), $right, case: "accusative") } gibt
compare-happened = { FORM(PART($left, "happening"), tense: "past") } ({ DURING(PART($left, "during")) })
compare-never = es { DURING(PART($left, "during")) } nie vorkam, dass { FORM(PART($left, "happening"), tense: "past") }
compare-turn = es { term-turn } { $right } ist
chance = ein Wurf von 0 bis 99 unter { DAT($percent) } liegt
chance-fixed = eine Chance von { $percent } % eintritt
has_tag = { $of } { NICHT() }vom Typ { $tag } { IST($of, negated: "no") }
alive = { $of } { NICHT() }am Leben { IST($of, negated: "no") }
has_status = { $of } { ACC($status) } { HAT($of) }
in_pile =
    { $of } { NICHT() }{ $pile ->
        [hand] auf
       *[other] in
    } { BEST($pile, case: "dative") } { IST($of, negated: "no") }
can_upgrade = { $of } { NICHT() }verbesserbar { IST($of, negated: "no") }
can_play = { $of } { NICHT() }spielbar { IST($of, negated: "no") }
alike =
    { $of } { NICHT() }von gleicher Art wie { $others ->
        [other] { ANY($others) }
       *[one] { $others }
    } { IST($of, negated: "no") }
is =
    { $among ->
        [you] du { NICHT() }{ $thing } bist
       *[other] { $thing } { NICHT() }{ $among ->
            [other] zu { DAT($among) } { AGREED($thing, du: "gehörst", er: "gehört", inf: "gehören") }
           *[one] { $among } { IST($thing, negated: "no") }
        }
    }
any =
    { $of ->
        [items] { PART($of, "of") } { $negated ->
            [yes] k
           *[other] { "" }
        }{ EIN(PART($of, "noun"), case: "accusative") } { HAT(PART($of, "of"), negated: "no") }
        [relics] { PART($of, "of") } { $negated ->
            [yes] k
           *[other] { "" }
        }{ EIN(PART($of, "noun"), case: "accusative") } { HAT(PART($of, "of"), negated: "no") }
       *[other] es { $negated ->
            [yes] k
           *[other] { "" }
        }{ ANY($of, case: "accusative") } gibt
    }{ ONLY($where, before: ", wofür gilt, dass ") }
any-relative =
    { $negated ->
        [yes] k
       *[other] { "" }
    }{ ANY($of) } { $where }
any-done = du das { NICHT() }tust
all = für { ACC($of) } gilt, dass { $where }
all-relative = jed{ STARK($of, form: "one") } { COUNTED($of, 1) } { $where }
killed = { $of } { NICHT() }getötet hat
killed-said =
    { $place ->
        [default] dies
       *[other] der { $place }. Schritt
    } { NICHT() }tötet
event_is_attack =
    es { $negated ->
        [yes] k
       *[other] { "" }
    }ein Angriff ist
intends =
    { $of }{ ONLY($tag, before: " mit ") } { NICHT() }{ $to ->
        [defend] abwehren
        [help] helfen
        [hinder] behindern
        [act] handeln
       *[attack] angreifen
    } { AGREED($of, du: "willst", er: "will", inf: "wollen") }
intends-attack = { intends }
intends-act = { intends }
intends-tag = { $of } { $tag } { NICHT() }nutzen { AGREED($of, du: "willst", er: "will", inf: "wollen") }
made_move =
    { $of } { $tag } in den letzten { $last } { MANY(term-move, case: "dative") } { NICHT() }{ $times ->
        [default] { "" }
       *[other] { OFTEN($times) }{ " " }
    }genutzt { HAT($of, negated: "no") }
made_move-last = das letzte { term-move } { GEN($of) } { NICHT() }{ $tag } war
holds = { $of } { $item } { HAT($of) }
wields = { $of } { $weapon } { NICHT() }{ AGREED($of, du: "führst", er: "führt", inf: "führen") }
wears = { $of } { ACC($relic) } { NICHT() }{ AGREED($of, du: "trägst", er: "trägt", inf: "tragen") }
sees = { $of } { ACC($whom) } { NICHT() }{ AGREED($of, du: "siehst", er: "sieht", inf: "sehen") }
is_unlocked = { $unlock } { NICHT() }verdient ist
in_fight = du { NICHT() }in { EIN(term-fight, case: "dative") } bist
fight_is =
    dies { $negated ->
        [yes] k
       *[other] { "" }
    }ein { TIER($tier) } ist
boss_is = der Boss { DIES(term-act, case: "genitive") } { NICHT() }{ ONLY($encounter, after: " ") }{ ONLY($tag, before: "vom Typ ", after: " ") }ist
boss_is-known = der Boss { DIES(term-act, case: "genitive") } { NICHT() }bekannt ist
in_tutorial =
    dies { $negated ->
        [yes] k
       *[other] { "" }
    }ein Tutorial ist
no_enemies = { NICHT() }{ ALLE(term-enemy) } gefallen sind
all_taken = { NICHT() }alles aufgehoben ist
is_cleared = { BEST(term-room) } { NICHT() }geschafft ist
door_is = die { COMPASS($side) }tür { NICHT() }{ DOOR($state) } ist

## Rules

rule = { $clause }{ ONLY($if, before: ", falls ") }: { CAPITAL($program) }
when = wenn { $it }
before = wenn { FORM($it, tense: "would") }
rule-opening = beginne { JEDER(term-fight, case: "accusative") } mit { $it }
rule-while = solange { $if }: { CAPITAL($it) }
rule-early = vor anderen Effekten: { CAPITAL($it) }
rule-late = nach anderen Effekten: { CAPITAL($it) }
rule-reentrant = auch wenn dies es selbst auslöst: { CAPITAL($it) }
rule-fallen = auch gefallen: { CAPITAL($it) }
rule-limited = { OFTEN($limit) } pro { $per }: { CAPITAL($it) }
rule-placed =
    solange { $granted ->
        [yes] jene
       *[other] diese
    } { term-card } { $piles ->
        [hand] auf deiner { term-hand } ist
       *[other] hier liegt ({ $piles })
    }: { CAPITAL($it) }
ability =
    { $name }{ ONLY($cost, before: " (", after: ")") }{ $target ->
        [ally] { " " }auf { EIN(term-ally, case: "accusative") }
        [side] { " " }auf dich oder { EIN(term-ally, case: "accusative") }
        [anyone] { " " }auf ein beliebiges { term-target }
       *[enemy] { "" }
    }{ ONLY($key, before: ", mit ") }{ $used ->
        [hold] { " " }beim Halten
        [release] { " " }beim Loslassen
       *[press] { "" }
    }{ ONLY($cooldown_seconds, before: ", alle ", after: " s") }{ ONLY($if, before: ", falls ") }: { CAPITAL($program) }
who =
    { $relation ->
        [ally] { EIN(term-ally) }
        [side] { EIN(term-fighter) } { ITS() }er Seite
        [enemy] { $voice ->
            [player] { EIN(term-enemy) }
           *[other] { EIN(term-opponent) }
        }
        [anyone] { EIN(term-fighter) }
       *[me] { $voice ->
            [bearer] { BEST(term-bearer) }
            [enemy] { DIES(term-enemy) }
           *[player] { me }
        }
    }
who-named = { $name }
what-any = { EIN($noun) }
what-tagged =
    { $tag ->
        [card_type] { EIN($tag) }
       *[other] { EIN($noun) } vom Typ { $tag }
    }
narrowed-with = { HEAD($it) } (gilt nur für { ACC($by) })
narrowed-from = { HEAD($it) } (nur bei { DAT($by) })
narrowed-in = { HEAD($it) } (in { DAT($by) })
modifier-more = erhöhe { ACC($value) } um { ACC($by) }
modifier-less = verringere { ACC($value) } um { ACC($by) }
modifier-multiply = multipliziere { ACC($value) } mit { DAT($by) }
modifier-bound =
    { $value } ist { $change ->
        [at_least] mindestens{ " " }
        [at_most] höchstens{ " " }
       *[set] { "" }
    }{ $by }
modifier-in-order =
    { $it } (der Reihe nach{ $with ->
        [down] { "" }
       *[other] , { ROUNDING($with) }
    })
modifier-then =
    { $it }{ $nested ->
        [yes] , und nach
       *[other] { "." } Nach
    } jeder Anwendung: { $with }

## Values that rules change

value-attack_dealt = { DER() } Angriffsschaden { GEN($who) }
shift-attack_dealt =
    { $who } { AGREED($who, du: "verursachst", er: "verursacht", inf: "verursachen") } { $by } { $by ->
        [percent] { MORE() } Angriffsschaden
       *[other] Angriffsschaden { MORE() }
    }
double-attack_dealt = { $who } { AGREED($who, du: "verursachst", er: "verursacht", inf: "verursachen") } doppelten Angriffsschaden
value-attack_taken = { DER() } erlitten{ EN() } Angriffsschaden { GEN($who) }
shift-attack_taken =
    { $who } { AGREED($who, du: "erleidest", er: "erleidet", inf: "erleiden") } { $by } { $by ->
        [percent] { MORE() } Angriffsschaden
       *[other] Angriffsschaden { MORE() }
    }
double-attack_taken = { $who } { AGREED($who, du: "erleidest", er: "erleidet", inf: "erleiden") } doppelten Angriffsschaden
value-damage_dealt = { DER() } verursacht{ EN() } { term-damage } { GEN($who) }
shift-damage_dealt =
    { $who } { AGREED($who, du: "verursachst", er: "verursacht", inf: "verursachen") } { $by } { $by ->
        [percent] { MORE() } { TAGGED(term-damage, $tag) }
       *[other] { TAGGED(term-damage, $tag) } { MORE() }
    }
double-damage_dealt = { $who } { AGREED($who, du: "verursachst", er: "verursacht", inf: "verursachen") } doppelten { TAGGED(term-damage, $tag) }
value-damage_taken = { DER() } erlitten{ EN() } { term-damage } { GEN($who) }
shift-damage_taken =
    { $who } { AGREED($who, du: "erleidest", er: "erleidet", inf: "erleiden") } { $by } { $by ->
        [percent] { MORE() } { TAGGED(term-damage, $tag) }
       *[other] { TAGGED(term-damage, $tag) } { MORE() }
    }
double-damage_taken = { $who } { AGREED($who, du: "erleidest", er: "erleidet", inf: "erleiden") } doppelten { TAGGED(term-damage, $tag) }
limit-damage_taken = { $who } { AGREED($who, du: "erleidest", er: "erleidet", inf: "erleiden") } jeweils höchstens { $by } { term-damage }
value-healing = { DIE() } Heilung { GEN($who) }
shift-healing = { $who } { AGREED($who, du: "heilst", er: "heilt", inf: "heilen") } { $by } { MORE() }
forbid-healing = { $who } { KANN($who) } nicht heilen
-kann = { AGREED($it, du: "kannst", er: "kann", inf: "können") }
value-cost = { BEST(term-cost) } von { DAT($what) }{ ONLY($who, before: " für ", case: "accusative") }
shift-cost = { $what } kostet{ ONLY($who, before: " ", case: "accusative") } { $by } { MORE() }
set-cost = { $what } kostet{ ONLY($who, before: " ", case: "accusative") } { $by }
value-card_amounts = { ARTIKEL(term-thing, form: "many") } Werte auf { DAT($what) }{ ONLY($who, before: " für ", case: "accusative") }
value-playable = { DIE() } Spielbarkeit von { DAT($what) }{ ONLY($who, before: " für ", case: "accusative") }
allow-playable = { $who } { KANN($who) } { ACC($what) } auch dann spielen, wenn sie { KEYWORD(keyword-unplayable) } ist
forbid-playable = { $who } { KANN($who) } { ACC($what) } nicht spielen
value-cards_per_turn = { DIE() } Zahl der pro { term-turn } gezogenen { MANY(term-card) } { GEN($who) }
shift-cards_per_turn =
    { $who ->
        [you] ziehe
       *[other] { $who } zieht
    } pro { term-turn } { $by } { COUNT(term-card, $by) } { MORE() }
value-cards_seen = { DIE() } Zahl der für { ACC($who) } sichtbaren { MANY(term-card) } auf { BEST(term-draw, case: "dative") }
shift-cards_seen = { $who } { KANN($who) } { $by } { COUNT(term-card, $by) } { MORE() } oben auf { BEST(term-draw, case: "dative") } sehen
value-hand_limit = { DAS() } Handlimit { GEN($who) }
value-resource_gain = { DER() } Gewinn { GEN($who) } an { DAT($what) }
shift-resource_gain =
    { $who } { ERHAELT($who) } { $by } { $what ->
        [entry] { $by ->
            [percent] { MORE() } { $what }
           *[other] { $what } { MORE() }
        }
       *[other] { MORE() } von { DAT($what) }
    }
forbid-resource_gain = { $who } { KANN($who) } { ACC($what) } nicht erhalten
value-resource_refill = { DER() } Nachschub { GEN($who) } an { DAT($what) } pro { term-turn }
shift-resource_refill =
    { $who } { ERHAELT($who) } pro { term-turn } { $by } { $what ->
        [entry] { $what } { MORE() }
       *[other] { MORE() } von { DAT($what) }
    }
value-credit = { DER() } erlaubt{ EN() } Fehlbetrag { GEN($who) } an { DAT($what) }
value-stacks_applied = { DIE() } von { DAT($who) } verursacht{ E() } Menge an { DAT($what) }
shift-stacks_applied =
    { $who } { AGREED($who, du: "verursachst", er: "verursacht", inf: "verursachen") } { $by } { $what ->
        [entry] { $by ->
            [percent] { MORE() } { $what }
           *[other] { $what } { MORE() }
        }
       *[other] { MORE() } von { DAT($what) }
    }
value-variable = { OWNED($what, $who) }
value-move_weight = { DIE() } Chance { GEN($who) } auf { EIN(term-move, case: "accusative") }
forbid-move_weight =
    { $who ->
        [enemies] { MANY(term-enemy) } können
       *[other] { $who } { KANN($who) }
    } { $tag ->
        [default] kein { term-move } wählen
       *[other] { $tag } nicht nutzen
    }
value-move_repeats = { DIE() } Zahl gleicher { MANY(term-move) } in Folge { GEN($who) }
limit-move_repeats =
    { $who } { KANN($who) } dasselbe { term-move } nicht { $by ->
        [1] zweimal
       *[other] öfter als { $by }-mal
    } in Folge ausführen
value-intent_shown = { DIE() } Sichtbarkeit der Absicht { GEN($who) }
allow-intent_shown = die Absicht { GEN($who) } ist immer sichtbar
forbid-intent_shown =
    die Absicht { $who ->
        [enemies] { JEDER(term-enemy, case: "genitive") }
       *[other] { GEN($who) }
    } ist verborgen
value-item_slots =
    { DIE() } Zahl { $who ->
        [you] deiner Plätze
       *[other] der Plätze { GEN($who) }
    } für { MANY(term-item, case: "accusative") }
shift-item_slots = { $who } { KANN($who) } { $by } { COUNT(term-item, $by) } { MORE() } tragen
set-item_slots = { $who } { KANN($who) } genau { $by } { COUNT(term-item, $by) } tragen
value-price = { DER() } Ladenpreis für { ACC($who) }
shift-price = { $who } { AGREED($who, du: "zahlst", er: "zahlt", inf: "zahlen") } in { MANY(term-shop) } { $by } { MORE() }
value-choice_size = { DIE() } Größe der Auswahl { GEN($who) }
shift-choice_size = { $who } { HAT($who) } bei jeder Auswahl { $by } { MORE() } zur Wahl
value-stock_size = { DIE() } Zahl der { MANY(term-offer, case: "genitive") } für { ACC($who) }
value-pool_weight = { DIE() } Chance { GEN($who) } auf { ACC($what) }
value-option_allowed = { DIE() } Wählbarkeit einer Option für { ACC($who) }
forbid-option_allowed = { $who } { KANN($who) } keine Option{ ONLY($tag, before: " vom Typ ") } wählen
value-free_travel = { DIE() } frei{ E() } Wegwahl { GEN($who) }
allow-free_travel = { $who } { KANN($who) } zu jedem Ort der nächsten { term-floor } reisen
value-mutation_chance = { DER() } Anteil mutierter { MANY(term-enemy, case: "genitive") } für { ACC($who) }
value-points = { DER() } Punktgewinn
value-speed = { DAS() } Tempo { GEN($who) }
shift-speed =
    { $who } { IST($who) } um { $by } { $more ->
        [yes] schneller
       *[other] langsamer
    }
value-contact_damage = { DER() } Berührungsschaden { GEN($who) }
value-shot_count = { DIE() } Zahl der Schüsse { GEN($who) }
value-shot_angle = { DER() } Winkel der Schüsse { GEN($who) }
value-shot_speed = { DAS() } Tempo der Schüsse { GEN($who) }
value-shot_size = { DIE() } Größe der Schüsse { GEN($who) }
value-shot_range = { DIE() } Reichweite der Schüsse { GEN($who) }
value-shot_seconds = { DIE() } Dauer der Schüsse { GEN($who) }
value-shot_pierce = { DIE() } Durchschlagszahl der Schüsse { GEN($who) }
value-shot_bounces = { DIE() } Abprallzahl der Schüsse { GEN($who) }
value-shot_jumps = { DIE() } Sprungzahl der Schüsse { GEN($who) }
value-shot_homing = { DIE() } Zielsuche der Schüsse { GEN($who) }
value-shot_offset = { DER() } Startabstand der Schüsse { GEN($who) }
value-ability_cooldown = { DIE() } Abklingzeit der Fähigkeiten { GEN($who) }
value-magnet = { DER() } Sammelradius { GEN($who) }
shift-shot_count =
    { $who ->
        [you] schieße
       *[other] { $who } schießt
    } { $by } { $more ->
        [yes] mehr
       *[other] weniger
    } auf einmal
shift-shot_pierce =
    die Schüsse { GEN($who) } durchschlagen { $by } { $more ->
        [yes] mehr
       *[other] weniger
    }
shift-shot_bounces =
    die Schüsse { GEN($who) } prallen { $by }-mal { $more ->
        [yes] öfter
       *[other] seltener
    } ab
shift-shot_jumps =
    die Schüsse { GEN($who) } springen { $by }-mal { $more ->
        [yes] öfter
       *[other] seltener
    } weiter
shift-shot_homing =
    die Schüsse { GEN($who) } lenken um { $by }{ $by ->
        [percent] { "" }
       *[other] { " " }Grad je Sekunde
    } { $more ->
        [yes] stärker
       *[other] schwächer
    } ein
value-cooldown = { DIE() } Zeit zwischen den Schüssen { GEN($who) }
shift-cooldown =
    { $who ->
        [you] schieße
       *[other] { $who } schießt
    } { $by }{ $by ->
        [percent] { "" }
       *[other] { " " }s
    } { $more ->
        [yes] später
       *[other] früher
    }

## Events

event-declared = { $who } { $present }
event-touched = { $who } von { EIN(term-opponent, case: "dative") } berührt { WIRD($who) }
event-touch = { $who } { EIN(term-opponent, case: "accusative") } { VERB($who, du: "berührst", er: "berührt", inf: "berühren", past: "berührt") }
event-bumped = { $who } gegen etwas { VERB($who, du: "stößt", er: "stößt", inf: "stoßen", past: "gestoßen", sein: "yes") }
event-addressed = { $who } angesprochen { WIRD($who) }
event-knocked_back = { $who } zurückgeschleudert { WIRD($who) }
event-targeted = { $who } zum { term-target } von { term-damage } { VERB($who, du: "wirst", er: "wird", inf: "werden", past: "geworden", sein: "yes") }
event-attacked = { $who } angegriffen { WIRD($who) }
event-attack = { $who } { VERB($who, du: "angreifst", er: "angreift", inf: "angreifen", past: "angegriffen") }
event-damaged = { $who } { term-damage } { VERB($who, du: "erleidest", er: "erleidet", inf: "erleiden", past: "erlitten") }
event-deal_damage = { $who } { term-damage } { VERB($who, du: "verursachst", er: "verursacht", inf: "verursachen", past: "verursacht") }
event-shield_broken = { $who } { ACC($what) } durch { term-damage } ganz { VERB($who, du: "verlierst", er: "verliert", inf: "verlieren", past: "verloren") }
event-break_shield = { $who } { ACC($what) } { VERB($who, du: "durchbrichst", er: "durchbricht", inf: "durchbrechen", past: "durchbrochen") }
event-unblocked = { $who } ungeblockten { term-damage } { VERB($who, du: "erleidest", er: "erleidet", inf: "erleiden", past: "erlitten") }
event-deal_unblocked = { $who } ungeblockten { term-damage } { VERB($who, du: "verursachst", er: "verursacht", inf: "verursachen", past: "verursacht") }
event-losing_health = { $who } { term-health } { VERB($who, du: "verlierst", er: "verliert", inf: "verlieren", past: "verloren") }
event-lethal = { $who } auf 0 { term-health } { VERB($who, du: "fällst", er: "fällt", inf: "fallen", past: "gefallen", sein: "yes") }
event-health_lost = { $who } { term-health } { VERB($who, du: "verlierst", er: "verliert", inf: "verlieren", past: "verloren") }
event-death = { $who } { VERB($who, du: "stirbst", er: "stirbt", inf: "sterben", past: "gestorben", sein: "yes") }
event-kill = { $who } jemanden { VERB($who, du: "tötest", er: "tötet", inf: "töten", past: "getötet") }
event-healed = { $who } { VERB($who, du: "heilst", er: "heilt", inf: "heilen", past: "geheilt") }
event-revived = { $who } wiederbelebt { WIRD($who) }
event-summoned = { $who } beschworen { WIRD($who) }
event-summon = { $who } jemanden { VERB($who, du: "beschwörst", er: "beschwört", inf: "beschwören", past: "beschworen") }
event-spawned = { $who } { VERB($who, du: "erscheinst", er: "erscheint", inf: "erscheinen", past: "erschienen", sein: "yes") }
event-left = { $who } { BEST(term-fight, case: "accusative") } { VERB($who, du: "verlässt", er: "verlässt", inf: "verlassen", past: "verlassen") }
event-item_gained = { $who } { ACC($what) } { VERB($who, du: "erhältst", er: "erhält", inf: "erhalten", past: "erhalten") }
event-item_used = { $who } { ACC($what) } { VERB($who, du: "benutzt", er: "benutzt", inf: "benutzen", past: "benutzt") }
event-making_move = { $who } { EIN(term-move, case: "accusative") } { VERB($who, du: "ausführst", er: "ausführt", inf: "ausführen", past: "ausgeführt") }
event-mutated = { $who } { VERB($who, du: "mutierst", er: "mutiert", inf: "mutieren", past: "mutiert", sein: "yes") }
event-reward_offered = { $who } { ACC($what) } angeboten { VERB($who, du: "bekommst", er: "bekommt", inf: "bekommen", past: "bekommen") }
event-shop_stocked =
    { $who } die Waren { $what ->
        [entry] von „{ $what }“
       *[other] { GEN($what) }
    } { VERB($who, du: "siehst", er: "sieht", inf: "sehen", past: "gesehen") }
event-bought = { $who } { ETWAS($tag) } { VERB($who, du: "kaufst", er: "kauft", inf: "kaufen", past: "gekauft") }
event-offered = { $who } { ETWAS($tag) } angeboten { VERB($who, du: "bekommst", er: "bekommt", inf: "bekommen", past: "bekommen") }
event-offer_taken = { $who } { EIN(term-offer, case: "accusative") } { VERB($who, du: "annimmst", er: "annimmt", inf: "annehmen", past: "angenommen") }
event-offer_skipped = { $who } { EIN(term-reward, case: "accusative") } { VERB($who, du: "auslässt", er: "auslässt", inf: "auslassen", past: "ausgelassen") }
event-crafted = { $who } { ACC($what) } { VERB($who, du: "herstellst", er: "herstellt", inf: "herstellen", past: "hergestellt") }
event-phase_changed = { $who } eine neue { term-phase } { VERB($who, du: "beginnst", er: "beginnt", inf: "beginnen", past: "begonnen") }
event-card_drawn = { $who } { ACC($what) } { VERB($who, du: "ziehst", er: "zieht", inf: "ziehen", past: "gezogen") }
event-card_discarded = { $who } { ACC($what) } { VERB($who, du: "abwirfst", er: "abwirft", inf: "abwerfen", past: "abgeworfen") }
event-card_exhausted = { $who } { ACC($what) } { VERB($who, du: "verbrauchst", er: "verbraucht", inf: "verbrauchen", past: "verbraucht") }
event-card_cleared = { $who } { ACC($what) } am Zugende { VERB($who, du: "abwirfst", er: "abwirft", inf: "abwerfen", past: "abgeworfen") }
event-card_moved = { $who } { ACC($what) } { VERB($who, du: "verschiebst", er: "verschiebt", inf: "verschieben", past: "verschoben") }
event-card_created = { $who } { ACC($what) } neu { VERB($who, du: "bekommst", er: "bekommt", inf: "bekommen", past: "bekommen") }
event-card_upgraded = { $who } { ACC($what) } { VERB($who, du: "verbesserst", er: "verbessert", inf: "verbessern", past: "verbessert") }
event-shuffled = { $who } { BEST(term-draw, case: "accusative") } { VERB($who, du: "mischst", er: "mischt", inf: "mischen", past: "gemischt") }
event-hand_drawn = { $who } die { term-hand } { BEST(term-turn, case: "genitive") } { VERB($who, du: "ziehst", er: "zieht", inf: "ziehen", past: "gezogen") }
event-hand_discarded = { $who } die { term-hand } { BEST(term-turn, case: "genitive") } { VERB($who, du: "abwirfst", er: "abwirft", inf: "abwerfen", past: "abgeworfen") }
event-card_played = { $who } { ACC($what) } { VERB($who, du: "spielst", er: "spielt", inf: "spielen", past: "gespielt") }
event-card_resolved = { $who } { ACC($what) } zu Ende { VERB($who, du: "spielst", er: "spielt", inf: "spielen", past: "gespielt") }
event-card_destroyed = { $who } { ACC($what) } endgültig { VERB($who, du: "entfernst", er: "entfernt", inf: "entfernen", past: "entfernt") }
event-card_transformed = { $who } { EIN(term-card, case: "accusative") } in { ACC($what) } { VERB($who, du: "verwandelst", er: "verwandelt", inf: "verwandeln", past: "verwandelt") }
event-relic_gained = { $who } { ACC($what) } { VERB($who, du: "erhältst", er: "erhält", inf: "erhalten", past: "erhalten") }
event-relics_changed = { $who } die { MANY(term-relic, case: "accusative") } { VERB($who, du: "änderst", er: "ändert", inf: "ändern", past: "geändert") }
event-resource_gained = { $who } { ACC($what) } { VERB($who, du: "erhältst", er: "erhält", inf: "erhalten", past: "erhalten") }
event-resource_lost = { $who } { ACC($what) } { VERB($who, du: "verlierst", er: "verliert", inf: "verlieren", past: "verloren") }
event-resource_spent = { $who } { ACC($what) } { VERB($who, du: "ausgibst", er: "ausgibt", inf: "ausgeben", past: "ausgegeben") }
event-resource_renewed = { $who } { ACC($what) } { VERB($who, du: "erneuerst", er: "erneuert", inf: "erneuern", past: "erneuert") }
event-payment_short = { $who } zu wenig von { DAT($what) } { VERB($who, du: "hast", er: "hat", inf: "haben", past: "gehabt") }
event-option_chosen = { $who } in { DAT($what) } eine Option { VERB($who, du: "wählst", er: "wählt", inf: "wählen", past: "gewählt") }
event-event_opened = { $who } { ACC($what) } { VERB($who, du: "erreichst", er: "erreicht", inf: "erreichen", past: "erreicht") }
event-status_applied = { $who } { ACC($what) } { VERB($who, du: "erhältst", er: "erhält", inf: "erhalten", past: "erhalten") }
event-apply_status = { $who } { ACC($what) } { VERB($who, du: "verursachst", er: "verursacht", inf: "verursachen", past: "verursacht") }
event-stacks_lost = { $who } { MANY(term-stack) } von { DAT($what) } { VERB($who, du: "verlierst", er: "verliert", inf: "verlieren", past: "verloren") }
event-status_ended = { $who } { ACC($what) } ganz { VERB($who, du: "verlierst", er: "verliert", inf: "verlieren", past: "verloren") }
event-status_wearing_off = { $who } { ACC($what) } mit der Zeit { VERB($who, du: "einbüßt", er: "einbüßt", inf: "einbüßen", past: "eingebüßt") }
event-turn_start = { $who } { EIN(term-turn, case: "accusative") } { VERB($who, du: "beginnst", er: "beginnt", inf: "beginnen", past: "begonnen") }
event-turn_end = { $who } { EIN(term-turn, case: "accusative") } { VERB($who, du: "beendest", er: "beendet", inf: "beenden", past: "beendet") }
event-move_made = { $who } { EIN(term-move, case: "accusative") } oder eine Fähigkeit { VERB($who, du: "benutzt", er: "benutzt", inf: "benutzen", past: "benutzt") }
event-action_end = { $who } { EIN(term-action, case: "accusative") } { VERB($who, du: "beendest", er: "beendet", inf: "beenden", past: "beendet") }
event-variable_changed = { $who } { ACC($what) } { VERB($who, du: "änderst", er: "ändert", inf: "ändern", past: "geändert") }
event-weapon_gained = { $who } { ACC($what) } { VERB($who, du: "erhältst", er: "erhält", inf: "erhalten", past: "erhalten") }
event-fired = { $who } { ACC($what) } { VERB($who, du: "abfeuerst", er: "abfeuert", inf: "abfeuern", past: "abgefeuert") }
event-hit_by_shot = { $who } von { DAT($what) } getroffen { WIRD($who) }
event-shot_ended = { $who } { ACC($what) } enden { VERB($who, du: "siehst", er: "sieht", inf: "sehen", past: "gesehen") }
event-dashed = { $who } { VERB($who, du: "vorstößt", er: "vorstößt", inf: "vorstoßen", past: "vorgestoßen", sein: "yes") }
event-level_gained = { $who } eine Stufe { VERB($who, du: "aufsteigst", er: "aufsteigt", inf: "aufsteigen", past: "aufgestiegen", sein: "yes") }
event-land_shot = { $who } jemanden mit { DAT($what) } { VERB($who, du: "triffst", er: "trifft", inf: "treffen", past: "getroffen") }
event-moved = { $who } { BEST(term-cell, case: "accusative") } { VERB($who, du: "wechselst", er: "wechselt", inf: "wechseln", past: "gewechselt") }
event-collided = { $who } gegen jemanden gestoßen { WIRD($who) }
event-procedure = { $who } von { DAT($what) } betroffen { WIRD($who) }
event-use_procedure = { $who } { ACC($what) } { VERB($who, du: "benutzt", er: "benutzt", inf: "benutzen", past: "benutzt") }
event-scored =
    { MANY(term-point) } erzielt { $tense ->
        [would] würden
        [past] wurden
       *[present] werden
    }
event-room_entered = { $what } betreten wurde
event-room_found = { $what } erstmals betreten wurde
event-room_cleared = { $what } geschafft wurde
event-door_unlocked = eine Tür mit { DAT($what) } geöffnet wurde
event-run_start = { BEST(term-run) } begann
event-act_start = { $what } begann
event-place_entered = { $what } betreten wurde
event-act_end = { $what } endete
event-run_won = { BEST(term-run) } gewonnen wurde
event-run_end = { BEST(term-run) } endete
event-unlocked = { $what } verdient wurde
event-round_start = { EIN(term-round) } begann
event-round_end = { EIN(term-round) } endete
event-fight_start = { EIN(term-fight) } begann
event-fight_won = { EIN(term-fight) } gewonnen wurde
at-turn_start = zu Beginn { OWNED(term-turn, $who, case: "genitive") }
at-turn_end = am Ende { OWNED(term-turn, $who, case: "genitive") }
at-hand_drawn = nachdem { $who } die Karten für { BEST(term-turn, case: "accusative") } gezogen { HAT($who) }
at-hand_discarded = nachdem { $who } am Zugende die { term-hand } abgeworfen { HAT($who) }
at-round_start = zu Beginn { JEDER(term-round, case: "genitive") }
at-round_end = am Ende { JEDER(term-round, case: "genitive") }
at-fight_start = zu Beginn { JEDER(term-fight, case: "genitive") }
at-fight_won = nach jedem Sieg
at-room_entered = wenn du { ACC($what) } betrittst
at-room_found = wenn du { ACC($what) } erstmals betrittst
at-room_cleared = wenn du { ACC($what) } schaffst
at-door_unlocked = wenn du eine Tür mit { DAT($what) } öffnest
at-run_start = zu Beginn { BEST(term-run, case: "genitive") }
at-act_start =
    zu Beginn { $what ->
        [entry] von „{ $what }“
       *[other] { GEN($what) }
    }
at-place_entered = wenn du { ACC($what) } betrittst
at-act_end = am Ende von { DAT($what) }
at-run_won = wenn { BEST(term-run) } gewonnen ist
at-run_end = am Ende { BEST(term-run, case: "genitive") }
at-unlocked = wenn du { ACC($what) } verdienst
