### Japanese. The translation is model-made.

## Terms

term-card = カード
    .gender = feminine
term-status = 状態
term-relic = レリック
term-item = アイテム
term-part = パーツ
term-weapon = 武器
term-upgrade = 強化
term-projectile = 弾
term-mutation = 変異
term-resource = リソース
term-shield = 防御
term-health = 体力
term-damage = ダメージ
term-stack = スタック
term-point = 点
term-cost = コスト
term-price = 値段
term-variable = カウンター
term-procedure = 効果
term-hero = ヒーロー
term-enemy = 敵
    .gender = masculine
term-opponent = 相手
    .gender = masculine
term-ally = 味方
    .gender = masculine
term-fighter = キャラクター
    .gender = masculine
term-neighbour = 隣接するキャラクター
term-bearer = 所持者
term-target = 対象
term-source = 発生源
term-thing = もの
term-hand = 手札
term-draw = 山札
term-discard = 捨て札
term-exhaust = 廃棄札
term-banish = 除外札
term-deck = デッキ
term-satchel = かばん
term-move = 行動
term-phase = フェーズ
term-lane = レーン
term-cell = マス
term-action = アクション
term-turn = ターン
term-round = ラウンド
term-fight = 戦闘
term-floor = 階
term-act = 章
term-run = 冒険
term-profile = プロフィール
term-room = 部屋
term-place = 場所
term-event = イベント
term-reward = 報酬
term-shop = 店
term-offer = 品
term-unlock = アンロック
term-second = 秒

## Keywords

keyword-exhaust = 廃棄
meaning-exhaust = 廃棄された{ term-card }は、この{ term-fight }の間は使えない。
keyword-retain = 保留
meaning-retain = { term-turn }終了時に{ term-hand }に残る。
keyword-innate = 天賦
meaning-innate = { term-fight }開始時、{ term-draw }の一番上にある。
keyword-fleeting = 儚い
meaning-fleeting = { term-turn }終了時に{ term-hand }にあれば、廃棄される。
keyword-banish = 除外
meaning-banish = 除外された{ term-card }は{ term-fight }から消え、廃棄時の効果は発動しない。
keyword-unplayable = 使用不可
meaning-unplayable = { term-hand }から使用できない。
keyword-x = Xコスト
meaning-x = 持っている分をすべて消費する。Xは消費した量。
forms-exhaust = 廃棄
forms-banish = 除外
meaning-nothing = それ自体には効果がない。
meaning-absorbs = { term-health }より先に{ term-damage }を受け止める。
meaning-renewal =
    { $it ->
        [clear] 持ち主の{ term-turn }開始時に残りを失う。
        [refill] 持ち主の{ term-turn }開始時に補充される。
        [add] 持ち主の{ term-turn }開始時に増える。
       *[keep] 次の{ term-turn }に持ち越される。
    }

## Grammar

guess-plural = >
guess-gender = >neuter
guess-genitive = >
guess-plural-dative = >
guess-onset = >consonant
decimal-mark = { "." }
sentence = { $it }。
joint-sentences = { "" }
joint-and = と
joint-or = か
joint-commas = 、
joint-steps = 、
joint-then = ；その後、
joint-rules = ；また、
joint-options = ／
joint-hits = +
bracketed = （{ HEAD($it) }）
plural = { MANY($it) }
possessive = { $it }の
quantity = { QUANTITY($it, $unit) }
as-written = { $it }
as-written-each = { $one }
so-many = { $of }{ $amount }
so-many-more = 追加の{ $of }{ $amount }
percent = { $it }%
between = { $least }〜{ $most }
always = 常に成り立つ
never = 決して成り立たない
do-nothing = 何もしない

## Helpers

-one = { FORM($it, form: "one") }
-many = { FORM($it, form: "many") }
# A verb that ends its sentence, or that links it to the next step.
-v =
    { $listed ->
        [within] { $link }
       *[other] { $end }
    }
# The end of a condition, as it holds or as it does not.
-so =
    { $negated ->
        [yes] { $no }
       *[other] { $yes }
    }
# The verb of an event.
-ev =
    { $tense ->
        [would] { $plain }
        [not] { $plain }
       *[other] { $past }
    }
-ga =
    { $it ->
        [unsaid] { "" }
       *[other] { $it }が
    }
# The player goes without saying.
-wa =
    { $it ->
        [you] { "" }
       *[other] { $it }は
    }
-dare =
    { $it ->
        [you] { "" }
       *[other] { $it }が
    }
-no =
    { $it ->
        [you] { "" }
       *[other] { $it }の
    }
-tagged =
    { $with ->
        [default] { $it }
        [card_type] { $it }
       *[other] { $with }の{ $it }
    }
-muki =
    { $it ->
        [default] { "" }
        [direction] { $it }{ $toward }
        [named] { $it }{ $toward }
       *[other] { KAKUDO($it) }{ $particle }
    }
-kakudo =
    { $it ->
        [direction] { $it }
        [named] { $it }
       *[other] 角度{ $it }
    }
-quantity =
    { $it ->
        [plain] { $it }{ $with }
        [default] すべての{ $with }
        [event_amount] 同じ量の{ $with }
       *[other] { $it }に等しい{ $with }
    }
# The unit $with as the object of a verb, and then its amount.
-wo =
    { $it ->
        [plain] { $with }を{ $it }{ $counter }
        [default] { $with }をすべて
        [event_amount] { $with }を同じだけ
       *[other] { $it }と同じだけ{ $with }を
    }
-some = { WO($it, $with, counter: "") }
-cards = { WO($it, term-card, counter: "枚") }
-times =
    { $it ->
        [1] { "" }
        [plain] { $it }回
        [counted] { ONE($it) }ごとに1回
       *[other] { $it }の回数だけ
    }
-comparison =
    { $with ->
        [at_most] { $it }以下
        [exactly] ちょうど{ $it }
        [not] { $it }以外
        [more_than] { $it }超
        [less_than] { $it }未満
       *[at_least] { $it }以上
    }
-lasting =
    { $it ->
        [action] この{ $it }中
        [turn] この{ $it }中
       *[other] この{ $it }の残りの間
    }
-during =
    { $it ->
        [this_action] この{ term-action }中に
        [this_round] この{ term-round }に
        [last_round] 前の{ term-turn }に
        [this_fight] この{ term-fight }中に
       *[this_turn] この{ term-turn }に
    }
-compass =
    { $it ->
        [north] 北
        [east] 東
        [south] 南
       *[west] 西
    }
-door =
    { $it ->
        [locked] 施錠された状態
        [open] 開いた状態
        [hidden] 隠された状態
       *[closed] 閉じた状態
    }
-tier =
    { $it ->
        [elite] エリート戦
        [boss] ボス戦
       *[ordinary] 通常戦闘
    }
-rounding =
    { $it ->
        [up] 切り上げ
        [nearest] 四捨五入
       *[down] 切り捨て
    }
-changing =
    { $change ->
        [add] { $it }を{ $with }{ $with ->
            [plain] { "" }
           *[other] の分だけ
        }{ V(end: "増やす", link: "増やし") }
        [subtract] { $it }を{ $with }{ $with ->
            [plain] { "" }
           *[other] の分だけ
        }{ V(end: "減らす", link: "減らし") }
        [multiply] { $it }を{ $with }倍に{ V(end: "する", link: "し") }
        [at_least] { $it }を{ $with }以上に{ V(end: "する", link: "し") }
        [at_most] { $it }を{ $with }以下に{ V(end: "する", link: "し") }
       *[set] { $it }を{ $with }に{ V(end: "する", link: "し") }
    }
-more =
    { $more ->
        [yes] 増える
       *[other] 減る
    }
-signed =
    { $it ->
        [negative] { $it }
       *[other] +{ $it }
    }
# The counter of a noun. Its gender says which: feminine for flat things, and masculine for living ones.
-ko =
    { $it ->
        [feminine] 枚
        [masculine] 体
       *[other] 個
    }
-nanika =
    { $it ->
        [default] 何か
        [card_type] { $it }
       *[other] { $it }のもの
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
says-requires = { $it }場合のみ使用できる
says-endless_upgrades = 何度でも強化できる
says-seconds = { $it }{ term-second }間続く
says-lasting = { term-fight }をまたいで続く
says-decay =
    { $it ->
        [turn_start] { term-bearer }の{ term-turn }開始時
        [turn_end] { term-bearer }の{ term-turn }終了時
       *[round_end] { term-round }終了時
    }に{ $all ->
        [yes] 消える
       *[other] 1減る
    }
says-statuses = { $it }を持って始まる
says-stat = { $of }{ SIGNED($it) }
says-extra_health = { term-health }{ SIGNED($it) }
says-extra_speed = 速さ{ SIGNED($it) }
says-extra_contact = 接触{ term-damage }{ SIGNED($it) }
says-extra_accuracy = 精度{ SIGNED($it) }%
says-own_timer = { $it }{ term-second }ごとに発射する
says-scale = 大きさ{ $it }%
projectile-hits = { $name }が命中すると、{ $program }
flight-returns = { $name }は手元に戻る
flight-orbits = { $name }は周囲を回る
flight-homing = { $name }は敵を追尾する
flight-pierce = { $name }は{ $it }体を貫通する
flight-bounces = { $name }は壁で{ $it }回跳ね返る
flight-jumps = { $name }はさらに{ $it }体へ飛び移る
at-rank = ランク{ $it }：{ $text }
says-slot = { $it }として装備する
says-extra_score = { SIGNED($it) }{ term-point }
says-won_when = { $it }と勝利する
says-lost_when = { $it }と敗北する
says-mutation_seconds = これを落とした者の{ term-mutation }を{ $it }{ term-second }間得る
says-usable =
    { $it ->
        [at_any_time] { term-fight }外でも使える
       *[other] { "" }
    }
says-includes = { $it }を含む
says-when = 獲得条件：{ $it }こと
says-heroes = { $it }を解放する
says-cards = { says-heroes }
says-relics = { says-heroes }
says-items = { says-heroes }
says-run_modifiers = { says-heroes }
enemy_phase = { term-health }{ $at_health }%で{ ONLY($if, before: "、", after: "場合、") }{ term-phase }が変わる{ ONLY($program, before: "。その時：") }
enemy_phase-when = { $if }と{ term-phase }が変わる{ ONLY($program, before: "。その時：") }
move = { $program }
option =
    「{ $label }」{ ONLY($cost, before: "（", after: "）") }{ ONLY($if, before: "（", after: "場合）") }{ $secret ->
        [yes] { "" }
       *[other] { ONLY($program, before: "：") }
    }
offered_option = { $program }{ ONLY($if, before: "（", after: "場合のみ）") }
outcome = { $program }
outcome-percent = （{ $percent }%）{ $program }
outcome-odds = （{ $total }分の{ $weight }）{ $program }
outcome-weighted = （重み：{ $weight }）{ $program }

## Amounts

amount-plus-each =
    { HEAD($it) }（{ ONE($each) }ごとに{ $less ->
        [yes] −
       *[other] +
    }{ $factor }）
amount-plus-each-live =
    { HEAD($it) }（{ ONE($each) }ごとの{ $less ->
        [yes] −
       *[other] +
    }{ $factor }を含む）
amount-plus = { HEAD($it) }（{ $rest }を加算）
amount-plus-live = { HEAD($it) }（{ $base }+{ $rest }）
amount-each = { ONE($each) }ごとに{ HEAD($it) }
amount-each-live = { HEAD($it) }（{ ONE($each) }ごとに{ $factor }）
amount-total = { $it }（{ $total }）
share =
    { $it }の{ $percent ->
        [50] 半分
       *[other] { $percent }%
    }

## Steps with health and resources

damage =
    { ONLY($target, after: "に") }{ $style ->
        [attack] 攻撃として
        [plain] 攻撃ではない
       *[other] { "" }
    }{ QUANTITY($amount, TAGGED(term-damage, $tag)) }を{ TIMES($times) }{ V(end: "与える", link: "与え") }
damage-hits = { ONLY($target, after: "に") }{ $hits }{ TAGGED(term-damage, $tag) }を{ V(end: "与える", link: "与え") }
lose_health = { $target }は{ SOME($amount, term-health) }{ V(end: "失う", link: "失い") }
lose_health-self = { SOME($amount, term-health) }{ V(end: "失う", link: "失い") }
lose_health-share = { $amount }を{ V(end: "失う", link: "失い") }
lose_health-safely = { HEAD($it) }（これで倒れることはない）
heal = { $target }の{ SOME($amount, term-health) }{ V(end: "回復する", link: "回復し") }
heal-self = { SOME($amount, term-health) }{ V(end: "回復する", link: "回復し") }
heal-share = { $amount }を{ V(end: "回復する", link: "回復し") }
kill = { $target }を{ V(end: "倒す", link: "倒し") }
kill-self = { $target }は{ V(end: "倒れる", link: "倒れ") }
revive = { $target }を{ QUANTITY($amount, term-health) }で{ V(end: "復活させる", link: "復活させ") }
gain = { $target }は{ SOME($amount, $resource) }{ V(end: "得る", link: "得") }
gain-self = { SOME($amount, $resource) }{ V(end: "得る", link: "得") }
gain-loss = { $target }は{ SOME($size, $resource) }{ V(end: "失う", link: "失い") }
gain-self-loss = { SOME($size, $resource) }{ V(end: "失う", link: "失い") }
lose = { $target }は{ SOME($amount, $resource) }{ V(end: "失う", link: "失い") }
lose-self = { SOME($amount, $resource) }{ V(end: "失う", link: "失い") }
lose-all = { $target }は{ $resource }をすべて{ V(end: "失う", link: "失い") }
lose-self-all = { $resource }をすべて{ V(end: "失う", link: "失い") }
set_resource = { NO($target) }{ $resource }を{ $amount }に{ V(end: "する", link: "し") }
raise_max = { NO($target) }最大{ $resource }を{ $amount }{ V(end: "増やす", link: "増やし") }
raise_max-lower = { NO($target) }最大{ $resource }を{ $size }{ V(end: "減らす", link: "減らし") }
add_score = { QUANTITY($amount, term-point) }を{ V(end: "得る", link: "得") }

## Steps with statuses and variables

apply_status = { ONLY($target, after: "に") }{ SOME($amount, $status) }{ V(end: "付与する", link: "付与し") }
apply_status-self = { SOME($amount, $status) }{ V(end: "得る", link: "得") }
apply_status-loss = { $target }は{ SOME($size, $status) }{ V(end: "失う", link: "失い") }
apply_status-self-loss = { SOME($size, $status) }{ V(end: "失う", link: "失い") }
remove_status = { $target }から{ SOME($amount, $status) }{ V(end: "取り除く", link: "取り除き") }
remove_status-self = { SOME($amount, $status) }{ V(end: "失う", link: "失い") }
spend_stacks = { SOME($amount, term-stack) }{ V(end: "取り除く", link: "取り除き") }
dispel = { $statuses }を{ V(end: "解除する", link: "解除し") }
mutate =
    { $target }に{ $mutation ->
        [default] ランダムな{ term-mutation }
       *[other] { $mutation }
    }を{ V(end: "与える", link: "与え") }
change_variable = { NO($of) }{ CHANGING($variable, $by) }
change_variable-shared = { CHANGING($variable, $by) }
name_number =
    { $value ->
        [random] { $value }の数をランダムに{ V(end: "決める", link: "決め") }
       *[other] { $value }を{ V(end: "数える", link: "数え") }
    }
take-aim = { ONLY($from, after: "から") }{ $to }に狙いを{ V(end: "定める", link: "定め") }
name_things = { $things }を{ V(end: "指定する", link: "指定し") }
name_things-look = { $things }を{ V(end: "見る", link: "見") }

## Steps with cards

draw = { $target }は{ CARDS($amount) }{ V(end: "引く", link: "引き") }
draw-self = { CARDS($amount) }{ V(end: "引く", link: "引き") }
discard = { $cards }を{ V(end: "捨てる", link: "捨て") }
exhaust = { $cards }を{ V(end: "廃棄する", link: "廃棄し") }
move_cards =
    { $cards }を{ ONLY($holder, after: "の") }{ $to }{ $position ->
        [bottom] の一番下
        [random] のランダムな位置
       *[top] { "" }
    }に{ V(end: "移す", link: "移し") }
move_cards-draw =
    { $cards }を{ $to }{ $position ->
        [random] に{ V(end: "混ぜる", link: "混ぜ") }
        [bottom] の一番下に{ V(end: "置く", link: "置き") }
       *[top] の一番上に{ V(end: "置く", link: "置き") }
    }
move_cards-banish = { $cards }を{ V(end: "除外する", link: "除外し") }
create_card = { NO($target) }{ $to }に{ WO($amount, $card, counter: "枚") }{ V(end: "加える", link: "加え") }
create_card-yours = あなたの{ $to }に{ WO($amount, $card, counter: "枚") }{ V(end: "加える", link: "加え") }
copy_cards = { $to }に{ $cards }の{ WO($amount, "コピー", counter: "枚") }{ V(end: "加える", link: "加え") }
shuffle = { NO($target) }{ term-draw }を{ V(end: "シャッフルする", link: "シャッフルし") }
shuffle-discards = { NO($target) }{ term-discard }を{ term-draw }に{ V(end: "混ぜる", link: "混ぜ") }
upgrade =
    { $cards }を{ $lasting ->
        [yes] この{ term-run }の間
       *[other] { "" }
    }{ V(end: "強化する", link: "強化し") }
destroy_cards = { $cards }を完全に{ V(end: "取り除く", link: "取り除き") }
transform = { $cards }を{ $into }に{ V(end: "変化させる", link: "変化させ") }
transform_at_random = { $cards }をランダムな{ $pool }に{ V(end: "変化させる", link: "変化させ") }
pool = { $noun }{ ONLY($name, before: "（", after: "）") }
gain_from =
    ランダムな{ $pool }{ $choices }{ KO($pool) }から1{ KO($pool) }を選{ $optional ->
        [yes] んで{ $to ->
            [deck] { V(end: "得てもよい", link: "得てもよく") }
           *[other] { $to }に{ V(end: "加えてもよい", link: "加えてもよく") }
        }
       *[other] び、{ $to ->
            [deck] { V(end: "得る", link: "得") }
           *[other] { $to }に{ V(end: "加える", link: "加え") }
        }
    }
gain_from-random =
    { $optional ->
        [yes] 望むなら、
       *[other] { "" }
    }ランダムな{ $pool }を{ $to ->
        [deck] { V(end: "得る", link: "得") }
       *[other] { $to }に{ V(end: "加える", link: "加え") }
    }
run_parts = この{ term-card }の{ term-part }を{ V(end: "実行する", link: "実行し") }
play_cards =
    { $cards }を{ ONLY($target, after: "に") }{ ONLY($x, before: "Xを", after: "として") }コストなしで{ V(end: "使用する", link: "使用し") }{ $then ->
        [discard] （その後捨てる）
        [exhaust] （その後廃棄する）
        [banish] （その後除外する）
       *[other] { "" }
    }
rerun = { $of }の効果を{ ONLY($target, after: "に") }{ ONLY($x, before: "Xを", after: "として") }{ ONLY($scale, after: "倍の量で") }{ V(end: "繰り返す", link: "繰り返し") }
rerun-same = { $of }の効果を同じ{ term-target }とXで{ ONLY($scale, after: "倍の量で") }{ V(end: "繰り返す", link: "繰り返し") }
rerun-echo = { $of }を{ ONLY($scale, after: "倍の量で") }もう一度{ V(end: "使用する", link: "使用し") }
rerun-played = { $of }を{ ONLY($target, after: "に") }Xを{ $x }として{ ONLY($scale, after: "倍の量で") }もう一度{ V(end: "使用する", link: "使用し") }
rerun-shown = { $of }が予告している{ term-move }を{ ONLY($target, after: "に") }{ ONLY($x, before: "Xを", after: "として") }{ ONLY($scale, after: "倍の量で") }{ V(end: "使う", link: "使い") }

## Choices

choose = { MANY($from) }を{ $count }{ KO($from) }{ V(end: "選ぶ", link: "選び") }
choose-one = { ONE($from) }を1{ KO($from) }{ V(end: "選ぶ", link: "選び") }
choose-maybe-one = { ONE($from) }を1{ KO($from) }まで{ V(end: "選ぶ", link: "選び") }
choose-up-to = { MANY($from) }を{ $count }{ KO($from) }まで{ V(end: "選ぶ", link: "選び") }
choose-any = { MANY($from) }を好きなだけ{ V(end: "選ぶ", link: "選び") }
choose-order = { $from }の順番を{ V(end: "決める", link: "決め") }
chosen-several = { MANY($from) }{ $count }{ KO($from) }
chosen-one = { ONE($from) }1{ KO($from) }
chosen-maybe-one = { ONE($from) }最大1{ KO($from) }
chosen-up-to = { MANY($from) }最大{ $count }{ KO($from) }
chosen-any = 好きな数の{ MANY($from) }
pile-unsaid = { TAGGED($noun, $tag) }
offer = 1つ選ぶ：{ $options }
say = 「{ $text }」と{ V(end: "言う", link: "言い") }
hint = 「{ $text }」と{ V(end: "言う", link: "言い") }
cue = 合図{ $cue }

## Steps with steps inside

if =
    { $condition }場合、{ $then }{ $else ->
        [default] { "" }
       *[other] { $nested ->
            [yes] 、
           *[other] 。
        }そうでなければ、{ $else }
    }
if-chance =
    { $percent }%の確率で、{ $then }{ $else ->
        [default] { "" }
       *[other] { $nested ->
            [yes] 、
           *[other] 。
        }そうでなければ、{ $else }
    }
repeat = { TIMES($times) }繰り返す：{ $program }
repeat_until = { $condition }まで繰り返す：{ $program }
for_each = { ONE($things) }それぞれについて、{ $program }
at_random = ランダムに1つ：{ $outcomes }
sequence = { $program }
later =
    { $at ->
        [turn_end] この{ term-turn }から数えて{ $count }{ term-turn }目の終了時
        [round_end] この{ term-round }から数えて{ $count }{ term-round }目の終了時
        [fight_start] { $count }回後の{ term-fight }開始時
        [action_end] { $count }{ term-action }後
       *[turn_start] { $count }{ term-turn }後の開始時
    }、{ $program }
later-next =
    { $at ->
        [turn_end] この{ term-turn }終了時
        [round_end] この{ term-round }終了時
        [fight_start] 次の{ term-fight }開始時
        [action_end] この{ term-action }終了時
       *[turn_start] 次の{ term-turn }開始時
    }、{ $program }
after_seconds = { $seconds }{ term-second }後、{ $program }
grant = { LASTING($lasts) }{ ONLY($uses, after: "回まで") }、{ $rules }
grant-quoted = { LASTING($lasts) }{ ONLY($uses, after: "回まで") }、{ $to }に「{ $rules }」を{ V(end: "与える", link: "与え") }
copy_rules = { LASTING($lasts) }、{ $to }に{ $from }の効果を{ V(end: "与える", link: "与え") }
revoke = { $from }に与えられた効果をすべて{ V(end: "取り除く", link: "取り除き") }
cancel = それを{ V(end: "防ぐ", link: "防ぎ") }
change_amount = { CHANGING("その量", $by) }
redirect = それを{ $to }に{ V(end: "向ける", link: "向け") }

## Steps with fighters and turns

summon = { summon-details }{ WO($amount, $enemy, counter: "体") }{ V(end: "召喚する", link: "召喚し") }
summon-one = { summon-details }{ $enemy }を{ V(end: "召喚する", link: "召喚し") }
summon-details =
    { $cell ->
        [named] そこに
       *[other] { $lane ->
            [default] { "" }
           *[other] { NUMBERED($lane, term-lane) }に
        }{ $cell ->
            [default] { "" }
           *[other] { NUMBERED($cell, term-cell) }に
        }
    }{ ONLY($ahead, after: "マス前方に") }{ ONLY($place, before: "列の", after: "番目に") }{ $hostile ->
        [yes] 相手側に
       *[other] { "" }
    }{ $acts_now ->
        [yes] この{ term-round }に行動する
       *[other] { "" }
    }{ $health ->
        [default] { "" }
       *[other] { QUANTITY($health, term-health) }の
    }
-numbered = { $with }{ $it }
leave = { $target }を{ term-fight }から{ V(end: "離脱させる", link: "離脱させ") }
leave-self = { term-fight }から{ V(end: "離脱する", link: "離脱し") }
end_fight =
    { term-fight }は{ $outcome ->
        [defeat] 敗北
       *[victory] 勝利
    }で{ V(end: "終わる", link: "終わり") }
set_move = { $target }の次の{ term-move }を{ $tag }に{ V(end: "する", link: "し") }
set_move-queued = { $target }は次の{ term-move }の後に{ $tag }を{ V(end: "使う", link: "使い") }
rethink = { $target }は{ term-move }を{ V(end: "選び直す", link: "選び直し") }
enter_phase = { $target }は{ term-phase }{ $number }に{ V(end: "移る", link: "移り") }
enter_phase-self = { term-phase }{ $number }に{ V(end: "移る", link: "移り") }
finish_turn =
    { $voice ->
        [player] { "" }
       *[other] { term-hero }の
    }{ term-turn }を{ V(end: "終了する", link: "終了し") }
extra_turn = { $target }は追加の{ term-turn }を{ V(end: "得る", link: "得") }
extra_turn-self = 追加の{ term-turn }を{ V(end: "得る", link: "得") }
move_in_order = { $target }を行動順の{ $place }番目に{ V(end: "移す", link: "移し") }
push = { $target }を{ $amount }{ term-cell }{ V(end: "押し戻す", link: "押し戻し") }
push-pull = { $target }を{ $size }{ term-cell }{ V(end: "引き寄せる", link: "引き寄せ") }
move_to = { $target }を{ term-lane }{ $lane }の{ term-cell }{ $cell }に{ V(end: "動かす", link: "動かし") }
move_to-lane = { $target }を{ term-lane }{ $lane }に{ V(end: "動かす", link: "動かし") }
move_to-cell = { $target }を{ term-cell }{ $cell }に{ V(end: "動かす", link: "動かし") }
move_to-on = { $target }を{ PART(PART($lane, "it"), "right") }{ term-lane }先へ{ V(end: "動かす", link: "動かし") }
choose_cell =
    { $lane ->
        [default] { "" }
       *[other] { NUMBERED($lane, term-lane) }の
    }空いている{ term-cell }{ ONLY($freed, before: "か", after: "のいるマス") }を{ V(end: "選ぶ", link: "選び") }

## Steps in rooms

steer =
    以後、{ $target }は{ ONLY($distance, after: "マス離れて") }{ $gait ->
        [still] { V(end: "立ち止まる", link: "立ち止まり") }
        [flee] { V(end: "逃げる", link: "逃げ") }
        [wander] { V(end: "うろつく", link: "うろつき") }
        [ahead] { V(end: "直進する", link: "直進し") }
       *[chase] { V(end: "追いかける", link: "追いかけ") }
    }
steer-self =
    { ONLY($distance, after: "マス離れて") }{ $gait ->
        [still] { V(end: "立ち止まる", link: "立ち止まり") }
        [flee] { V(end: "逃げる", link: "逃げ") }
        [wander] { V(end: "うろつく", link: "うろつき") }
        [ahead] { V(end: "直進する", link: "直進し") }
       *[chase] { V(end: "追いかける", link: "追いかけ") }
    }
-way =
    { $it ->
        [back] 後ろ
        [left] 左
        [right] 右
        [at_random] ランダムな方向
        [to_opponent] 最も近い{ term-opponent }の方
       *[other] { COMPASS($it) }
    }
face = { $target }は{ WAY($way) }を{ V(end: "向く", link: "向き") }
face-self = { WAY($way) }を{ V(end: "向く", link: "向き") }
knock_back = { $target }を{ $amount }{ term-cell }{ V(end: "吹き飛ばす", link: "吹き飛ばし") }
teleport = { $target }を{ ONLY($x, after: "列") }{ ONLY($y, after: "行") }に{ V(end: "転送する", link: "転送し") }
teleport-random = { $target }をランダムに{ V(end: "転送する", link: "転送し") }
teleport-place = { $target }を{ $to }{ ONLY($x, before: "の", after: "列") }{ ONLY($y, before: "の", after: "行") }に{ V(end: "転送する", link: "転送し") }
set_doors =
    { $side ->
        [default] すべて
       *[other] { COMPASS($side) }
    }の扉を{ DOOR($state) }に{ V(end: "する", link: "し") }
drop = { $item }を{ ONLY($by, after: "の位置に") }{ ONLY($x, after: "列に") }{ ONLY($y, after: "行に") }{ V(end: "落とす", link: "落とし") }
enter_room = { $room }に{ V(end: "入る", link: "入り") }
shoot = { ONLY($from, after: "から") }{ ONLY($at, after: "に向けて") }{ MUKI($angle, particle: "で", toward: "へ") }{ $spread }度間隔で{ WO($amount, $projectile, counter: "発") }{ V(end: "撃つ", link: "撃ち") }
shoot-one = { ONLY($from, after: "から") }{ ONLY($at, after: "に向けて") }{ MUKI($angle, particle: "で", toward: "へ") }{ $projectile }を{ V(end: "撃つ", link: "撃ち") }
shoot-put = { $from }に{ ONLY($at, after: "に向けて") }{ MUKI($angle, particle: "で", toward: "へ") }{ $projectile }を{ V(end: "置く", link: "置き") }
shoot-copy = { ONLY($from, after: "から") }{ ONLY($at, after: "に向けて") }{ MUKI($angle, particle: "で", toward: "へ") }{ $spread }度間隔で{ $projectile }と同じものを{ $amount }発{ V(end: "撃つ", link: "撃ち") }
spiral =
    毎回{ $clockwise ->
        [yes] 時計回り
       *[other] 反時計回り
    }に{ $degrees }度ずらして、{ HEAD($shot) }
turn_shots = { $shots }を{ KAKUDO($angle) }に{ V(end: "弾き返す", link: "弾き返し") }
remove_shots = { $shots }を{ V(end: "消す", link: "消し") }
dash =
    { $target }は{ MUKI($angle, particle: "で", toward: "へ") }{ $seconds ->
        [default] { "" }
       *[other] { $seconds }{ term-second }で
    }{ $untouchable ->
        [yes] 無敵のまま
       *[other] { "" }
    }{ $amount }{ term-cell }{ V(end: "駆ける", link: "駆け") }
dash-self =
    { MUKI($angle, particle: "で", toward: "へ") }{ $seconds ->
        [default] { "" }
       *[other] { $seconds }{ term-second }で
    }{ $untouchable ->
        [yes] 無敵のまま
       *[other] { "" }
    }{ $amount }{ term-cell }{ V(end: "駆ける", link: "駆け") }
leap =
    { $target }は{ $seconds ->
        [default] { "" }
       *[other] { $seconds }{ term-second }で
    }{ $to }へ{ V(end: "跳ぶ", link: "跳び") }
leap-self =
    { $seconds ->
        [default] { "" }
       *[other] { $seconds }{ term-second }で
    }{ $to }へ{ V(end: "跳ぶ", link: "跳び") }
wear = { $relic }を{ V(end: "装備する", link: "装備し") }
drop_from = { $pool }を{ ONLY($at, after: "に") }{ ONLY($currency, after: "払いで") }{ ONLY($price, before: "（値段：", after: "）") }{ V(end: "落とす", link: "落とし") }
gain_weapon = { $target }は{ $weapon }を{ V(end: "得る", link: "得") }
gain_weapon-self = { $weapon }を{ V(end: "得る", link: "得") }

## Steps of a run

gain_item = { $target }は{ $item }を{ V(end: "得る", link: "得") }
gain_item-self = { $item }を{ V(end: "得る", link: "得") }
lose_items = { $items }を{ V(end: "失う", link: "失い") }
gain_relic = { $target }は{ $relic }を{ V(end: "得る", link: "得") }
gain_relic-self = { $relic }を{ V(end: "得る", link: "得") }
lose_relics = { $relics }を{ V(end: "失う", link: "失い") }
move_relic = { $relic }を{ $slot }番目の枠に{ V(end: "移す", link: "移し") }
offer_from = ランダムな{ $pool }{ ONLY($price, before: "（値段：各", after: "）") }を{ $amount }{ KO($pool) }{ V(end: "見つける", link: "見つけ") }
offer_from-one = ランダムな{ $pool }{ ONLY($price, before: "（値段：", after: "）") }を{ V(end: "見つける", link: "見つけ") }
offer_from-choice = ランダムな{ $pool }{ $amount }{ KO($pool) }から1{ KO($pool) }{ ONLY($price, before: "（値段：", after: "）") }を{ V(end: "選べる", link: "選べ") }
offer_resource = { SOME($amount, $resource) }{ ONLY($price, before: "（", after: "で）") }{ V(end: "見つける", link: "見つけ") }
offer_card = { $card }{ ONLY($price, before: "（値段：", after: "）") }を{ V(end: "見つける", link: "見つけ") }
offer_relic = { $relic }{ ONLY($price, before: "（値段：", after: "）") }を{ V(end: "見つける", link: "見つけ") }
offer_item = { $item }{ ONLY($price, before: "（値段：", after: "）") }を{ V(end: "見つける", link: "見つけ") }
offer_weapon = { $weapon }{ ONLY($price, before: "（値段：", after: "）") }を{ V(end: "見つける", link: "見つけ") }
change_offers = { CHANGING(OFFERED($offers, $part), $by) }
-offered =
    { $it }の{ $with ->
        [amount] 量
       *[price] 値段
    }
upgrade_offers = { $offers }を{ V(end: "強化する", link: "強化し") }
withdraw_offers = { $offers }を{ V(end: "取り下げる", link: "取り下げ") }
take_offers = { $offers }を無料で{ V(end: "得る", link: "得") }
restock =
    { $offers ->
        [default] { term-shop }
       *[other] { $offers }
    }を{ V(end: "補充する", link: "補充し") }
fight =
    { $encounter }と{ $tier ->
        [default] { "" }
       *[other] （{ TIER($tier) }）
    }{ V(end: "戦う", link: "戦い") }
fight-drawn = { TIER($tier) }を{ V(end: "始める", link: "始め") }
start_event =
    { $each ->
        [default] { "" }
       *[other] { ONE($each) }ごとに
    }{ $event ->
        [default] この{ term-act }の{ term-event }
       *[other] { term-event }「{ $event }」
    }を{ V(end: "始める", link: "始め") }
page = ページを表示する：{ $story }
add_options = 次の選択肢も選べる：{ $options }
offer_reward = { $reward }を{ V(end: "受け取る", link: "受け取り") }
offer_reward-repeated = { $reward }を{ $count }回{ V(end: "受け取る", link: "受け取り") }
open_shop = { $shop }に{ V(end: "立ち寄る", link: "立ち寄り") }
open_workbench = { $workbench }を{ V(end: "開く", link: "開き") }

## Fighters and things

one-of = { $whole }
chosen = { term-target }
me = あなた
me-bearer = { term-bearer }
me-pronoun = 自身
me-enemy = この{ term-enemy }
it = その{ $noun }
it-thing = それ
it-current = 現在の{ $noun }
it-unsaid = { "" }
this = これ
this-thing = この{ $noun }
this-granted = その{ $noun }
enemies = { FOES() }全体
enemies-each = { FOES() }
-foes =
    { $voice ->
        [player] { term-enemy }
       *[other] { term-opponent }
    }
random_enemy = ランダムな{ FOES() }
weakest_enemy = 最も弱った{ FOES() }
nearest_enemy = 最も近い{ FOES() }
allies = 他の{ $noun }全体
allies-each = 他の{ $noun }
own_side = { $noun }全体
own_side-each = { $noun }
weakest_ally = 最も弱った{ $noun }
fallen_allies = 倒れた{ $noun }全体
fallen_allies-each = 倒れた{ $noun }
everyone = すべての{ $noun }
everyone-each = { $noun }
party = { $noun }全員
party-each = { $noun }
neighbors = { $of }に{ $noun }
neighbors-each = { $of }に{ $noun }
owner = { $of }の持ち主
giver = { $of }を与えた者
enemy = { term-enemy }{ $number }
friend = { term-ally }{ $number }
opposite = { $of }の正面の者
opposite-each = { $of }の正面の者
at_cell = { at_cell-each }
at_cell-each =
    { term-lane }{ $lane }の{ term-cell }{ $cell }の{ $side ->
        [ally] { term-ally }
       *[enemy] { term-enemy }
    }
nearby = { $of }から{ $within }{ term-cell }以内の{ HEAD($from) }
nearby-each = { nearby }
in_circle = { ONLY($of, after: "を中心とする") }半径{ $radius }の円の中の{ HEAD($from) }
in_arc = { ONLY($of, after: "から") }{ MUKI($angle, particle: "の", toward: "の") }半径{ $radius }、{ $degrees }度の扇の中の{ HEAD($from) }
in_line = { ONLY($of, after: "から") }{ MUKI($angle, particle: "の", toward: "の") }長さ{ $length }{ ONLY($width, before: "、幅") }の直線上の{ HEAD($from) }
in_box = { ONLY($of, after: "を中心とする") }{ $width }×{ $height }の四角の中の{ HEAD($from) }
nearest = { $from }のうち{ $to }に最も近い者
shots_near =
    { ONLY($of, after: "から") }{ $within }{ term-cell }以内の{ $whose ->
        [side] 味方
       *[opponents] 敵
    }の{ term-projectile }
place_of = { $of }
point = 座標（{ $x }、{ $y }）
offset = { $from }から{ MUKI($angle, particle: "で", toward: "へ") }{ $distance }{ term-cell }の地点
free_spot = { $near }に最も近い空き地
random_spot =
    { $near }から{ $beyond ->
        [default] { "" }
       *[other] { $beyond }{ term-cell }以上
    }{ $within }{ term-cell }以内のランダムな地点
event_source =
    { $role ->
        [the_attacker] 攻撃者
        [its_target] その{ term-target }
       *[other] 引き起こした者
    }
event_subject = 影響を受けた者
event_subject-victim = その相手
event_subject-enemy = その{ term-enemy }
event_subject-opponent = その{ term-opponent }
event_subject-ally = その{ term-ally }
event_thing = その{ $noun }
event_thing-first = きっかけの{ $noun }
named_things = { $name }
named_things-said =
    { $many ->
        [yes] それらの
       *[other] その
    }{ $noun }
named_things-chosen = 選んだ{ $noun }
named_things-nth =
    { $place }番目{ $many ->
        [yes] の組
       *[other] { "" }
    }の{ $noun }
named-parameter = { $name }
pile = { NO($of) }{ $pile }の{ TAGGED($noun, $tag) }すべて
pile-each =
    { NO($of) }{ $pile }の{ $other ->
        [yes] 他の
       *[other] { "" }
    }{ TAGGED($noun, $tag) }
statuses = { NO($of) }{ TAGGED($noun, $tag) }すべて
statuses-each = { NO($of) }{ TAGGED($noun, $tag) }
items = { NO($of) }{ $noun }すべて
items-each = { NO($of) }{ $noun }
relics = { NO($of) }{ $noun }すべて
relics-each = { NO($of) }{ $noun }
offers = { offers-each }すべて
offers-each = { offers-sort }{ TAGGED($noun, $tag) }
offers-sort =
    { ONLY($of, after: "への") }{ $only ->
        [cards] { term-card }の
        [relics] { term-relic }の
        [items] { term-item }の
        [resources] { term-resource }の
       *[things] { "" }
    }
filter = { $where }{ MANY($from) }すべて
filter-chip = { $where }{ $from }
filter-each = { $where }{ HEAD($from) }
sorted = { $by }の{ sorted-order }に並べた{ HEAD($from) }
sorted-each = { sorted }
sorted-order =
    { $order ->
        [highest_first] 高い順
       *[lowest_first] 低い順
    }
first =
    { MANY($from) }の{ $last ->
        [yes] 最後
       *[other] 最初
    }の{ $count }つ
first-one =
    { MANY($from) }の{ $last ->
        [yes] 最後
       *[other] 最初
    }の1つ
first-top = { NO(PART($from, "of")) }{ term-draw }の上から{ $count }枚
first-best =
    { $measure }が最も{ $order ->
        [highest_first] 高い
       *[lowest_first] 低い
    }{ ONE($among) }
random_of = { MANY($from) }からランダムに選ばれた{ $count }{ KO($from) }
random_of-one = { ONE($from) }からランダムに選ばれた1{ KO($from) }
except = { $without }以外の{ HEAD($from) }
except-each = { except }
except-rest = 残り
after = { $thing }より後の{ HEAD($from) }
after-each = { after }
same_as = { $of }のコピー
same_as-status = { $of }
same_as-chip = { $of }と同じもの
event_topic = その{ $noun }
random_entry = ランダムな{ ONLY($tag, after: "の") }{ $noun }
named_entry = { $name }

## Numbers

add = { $left }+{ $right }
subtract = { $left }−{ $right }
multiply = { $left }×{ $right }
divide = { $left }÷{ $right }
remainder = { $left }÷{ $right }の余り
min = { $left }と{ $right }の小さい方
max = { $left }と{ $right }の大きい方
round = { $value }（{ ROUNDING($way) }）
random = { $from }〜{ $to }
either = { $condition }なら{ $then }、そうでなければ{ $else }
x = X
constant = { $constant }
named = { $name }
named-said =
    { $place ->
        [default] その
       *[other] { $place }番目の
    }数
named-angle =
    { $place ->
        [default] その
       *[other] { $place }番目の
    }方向
result = { $of }の{ result-part }
result-said = { ONLY($place, after: "番目の処理で") }{ result-part }
result-part =
    { $part ->
        [asked] 求めた量
        [absorbed] 防がれた{ term-damage }
        [left_over] 超過した量
        [amount] その量
       *[lost] 失われた量
    }
event_amount = その量
variable = { NO($of) }{ $variable }
variable-shared = { $variable }
resource = { NO($of) }{ $resource }
resource-each = { NO($of) }{ $resource }1
resource_max = { NO($of) }最大{ $resource }
stacks = この{ term-stack }数
stacks-each = 1{ term-stack }
status_stacks = { NO($of) }{ $status }
status_stacks-each = { NO($of) }{ $status }1
stacks_of = { $statuses }の{ term-stack }数
stacks_of-each = { $statuses }の{ term-stack }
cost = { $of }の{ term-cost }
printed_cost = { $of }の元の{ term-cost }
parts_cost = { term-part }の{ $resource }{ term-cost }の合計
upgrades = { $of }の強化回数
upgrades-each = { $of }の強化1回
count = { MANY($of) }の数
count-each = { ONE($of) }
sum = { $of }についての{ $value }の合計
place = { $among }の中での{ $thing }の順番
history = { history-what }回数
history-each = { history-what }回数1回
history-total = { history-what }量の合計
history-what = { DURING($during) }{ ONLY($like, after: "と同種の") }{ FORM($happening, tense: "past") }
turn = { term-turn }数
phase = { $of }の{ term-phase }
intent =
    { $of }が予告している{ $part ->
        [hits] 攻撃回数
        [gain] 防御量
       *[damage] { term-damage }
    }
lane = { $of }の{ term-lane }
cell = { $of }の{ term-cell }
offer_number = { OFFERED($of, $part) }
floor = 現在の{ term-floor }
floor-each = 到達した{ term-floor }
act_floor = この{ term-act }での{ term-floor }
floors_cleared = 踏破した{ term-floor }の数
floors_cleared-each = 踏破した{ term-floor }
act = { term-act }の番号
party_size = パーティーの人数
party_size-each = パーティーの{ term-hero }
score = スコア
score-each = スコア1{ term-point }
best_score = ハイスコア
speed = { $of }の速さ
contact = { $of }の接触{ term-damage }
distance = { $of }から{ $to }までの距離
facing = { $of }の向き
direction = { ONLY($from, after: "から") }{ $to }への方向
distance_between = { $from }と{ $to }の間の距離
hits = { $of }の命中回数
generation = { $of }の世代
seconds_held = 押していた{ term-second }数
seconds_held-each = 押していた1{ term-second }
level = { $of }のレベル
rank = { $of }のランク
rank-each = { ONLY($of, after: "の") }ランク1
column = { $of }の列
row = { $of }の行
seconds = この{ term-room }での経過{ term-second }数
seconds-each = この{ term-room }での1{ term-second }
pickups =
    床にある{ $item ->
        [default] { term-thing }
       *[other] { $item }
    }の数
shots_in_flight = 飛んでいる{ term-projectile }の数
shots_in_flight-each = 飛んでいる{ term-projectile }

## Conditions

and = { $left }うえに、{ $right }
or = { $left }か、{ $right }
not = 「{ $condition }」が成り立たない
compare = { $left }が{ COMPARISON($right, $is) }である
compare-chip = { compare }
compare-stacks = この{ term-stack }が{ COMPARISON($right, $is) }である
compare-status = { compare }
compare-count = { compare }
compare-happened = { DURING(PART($left, "during")) }{ FORM(PART($left, "happening"), tense: "past") }
compare-never = { DURING(PART($left, "during")) }{ FORM(PART($left, "happening"), tense: "past") }ことがない
compare-turn = { $right }{ term-turn }目である
chance = 0から99の出目が{ $percent }未満である
chance-fixed = { $percent }%の確率に当たった
has_tag = { GA($of) }{ $tag }{ SO(yes: "である", no: "でない") }
alive = { GA($of) }{ SO(yes: "生きている", no: "生きていない") }
has_status = { GA($of) }{ $status }を{ SO(yes: "持っている", no: "持っていない") }
in_pile = { GA($of) }{ $pile }に{ SO(yes: "ある", no: "ない") }
can_upgrade = { GA($of) }強化{ SO(yes: "できる", no: "できない") }
can_play = { GA($of) }使用{ SO(yes: "できる", no: "できない") }
alike = { $of }が{ ONE($others) }と同じ種類{ SO(yes: "である", no: "でない") }
is =
    { $thing }が{ $among }{ $among ->
        [other] のいずれか
       *[one] { "" }
    }{ SO(yes: "である", no: "でない") }
any =
    { $of ->
        [items] { DARE(PART($of, "of")) }{ ONLY($where) }{ PART($of, "noun") }を{ SO(yes: "持っている", no: "持っていない") }
        [relics] { DARE(PART($of, "of")) }{ ONLY($where) }{ PART($of, "noun") }を{ SO(yes: "持っている", no: "持っていない") }
       *[other] { ONLY($where) }{ ONE($of) }が{ SO(yes: "存在する", no: "存在しない") }
    }
any-relative = { $where }{ ONE($of) }が{ SO(yes: "存在する", no: "存在しない") }
any-done = そう{ SO(yes: "した", no: "しなかった") }
all = すべての{ ONE($of) }について{ $where }
all-relative = { ONE($of) }がすべて{ $where }
killed = { $of }で{ SO(yes: "倒した", no: "倒さなかった") }
killed-said =
    { $place ->
        [default] これ
       *[other] { $place }番目の処理
    }で{ SO(yes: "倒した", no: "倒さなかった") }
event_is_attack = それが攻撃{ SO(yes: "である", no: "でない") }
intends =
    { GA($of) }{ ONLY($tag, after: "で") }{ $to ->
        [defend] 防御
        [help] 支援
        [hinder] 妨害
        [act] { term-move }
       *[attack] 攻撃
    }を予告して{ SO(yes: "いる", no: "いない") }
intends-attack = { intends }
intends-act = { intends }
intends-tag = { GA($of) }{ $tag }を予告して{ SO(yes: "いる", no: "いない") }
made_move = { $of }が直近{ $last }回の{ term-move }で{ $tag }を{ ONLY($times, after: "回") }{ SO(yes: "使った", no: "使わなかった") }
made_move-last = { $of }の前回の{ term-move }が{ $tag }{ SO(yes: "だった", no: "でなかった") }
holds = { GA($of) }{ $item }を{ SO(yes: "所持している", no: "所持していない") }
wields = { GA($of) }{ $weapon }を{ SO(yes: "構えている", no: "構えていない") }
wears = { GA($of) }{ $relic }を{ SO(yes: "装備している", no: "装備していない") }
sees = { $of }から{ $whom }が{ SO(yes: "見える", no: "見えない") }
is_unlocked = { $unlock }を獲得して{ SO(yes: "いる", no: "いない") }
in_fight = { term-fight }中{ SO(yes: "である", no: "でない") }
fight_is = { TIER($tier) }{ SO(yes: "である", no: "でない") }
boss_is =
    この{ term-act }のボスが{ ONLY($tag, after: "の") }{ $encounter ->
        [default] もの
       *[other] { $encounter }
    }{ SO(yes: "である", no: "でない") }
boss_is-known = この{ term-act }のボスが判明して{ SO(yes: "いる", no: "いない") }
in_tutorial = チュートリアル中{ SO(yes: "である", no: "でない") }
no_enemies = { term-enemy }が全滅して{ SO(yes: "いる", no: "いない") }
all_taken = すべて拾って{ SO(yes: "いる", no: "いない") }
is_cleared = { term-room }を制圧して{ SO(yes: "いる", no: "いない") }
door_is = { COMPASS($side) }の扉が{ DOOR($state) }{ SO(yes: "である", no: "でない") }

## Rules

rule = { $clause }{ ONLY($if, before: "、", after: "場合") }、{ $program }
when = { $it }時
before = { FORM($it, tense: "would") }直前
rule-opening = { $it }を持った状態で各{ term-fight }を始める
rule-while = { $if }間、{ $it }
rule-early = 他の効果より先に、{ $it }
rule-late = 他の効果の後に、{ $it }
rule-reentrant = この効果によるものでも、{ $it }
rule-fallen = 倒れていても、{ $it }
rule-limited = 1{ $per }に{ $limit }回まで、{ $it }
rule-placed =
    { $granted ->
        [yes] その
       *[other] この
    }{ term-card }が{ $piles }にある間、{ $it }
ability =
    { $name }{ ONLY($cost, before: "（", after: "）") }{ $target ->
        [ally] （{ term-ally }に）
        [side] （自分か{ term-ally }に）
        [anyone] （誰にでも）
       *[enemy] { "" }
    }{ ONLY($key, before: "（", after: "）") }{ $used ->
        [hold] （押している間）
        [release] （離した時）
       *[press] { "" }
    }{ $cooldown_seconds ->
        [default] { "" }
       *[other] （{ $cooldown_seconds }{ term-second }ごと）
    }{ ONLY($if, before: "（", after: "場合）") }：{ $program }
who =
    { $relation ->
        [ally] 他の{ term-ally }
        [side] { term-ally }
        [enemy] { FOES() }
        [anyone] 誰か
       *[me] { $voice ->
            [bearer] { term-bearer }
            [enemy] この{ term-enemy }
           *[player] あなた
        }
    }
who-named = { $name }
what-any = { $noun }
what-tagged =
    { $tag ->
        [card_type] { $tag }
       *[other] { $tag }の{ $noun }
    }
narrowed-with = { $by }については、{ HEAD($it) }
narrowed-from = { $by }から{ HEAD($it) }
narrowed-in = { $by }において{ HEAD($it) }
modifier-more = { $value }が{ $by }増える
modifier-less = { $value }が{ $by }減る
modifier-multiply = { $value }が{ $by }倍になる
modifier-bound =
    { $value }が{ $by }{ $change ->
        [at_least] 以上
        [at_most] 以下
       *[set] { "" }
    }になる
modifier-in-order =
    { $it }（順番に適用{ $with ->
        [down] { "" }
       *[other] 、{ ROUNDING($with) }
    }）
modifier-then =
    { $it }{ $nested ->
        [yes] 、
       *[other] 。
    }適用されるたび、{ $with }

## Values that rules change

value-attack_dealt = { DARE($who) }与える攻撃{ term-damage }
shift-attack_dealt = { value-attack_dealt }が{ $by }{ MORE() }
double-attack_dealt = { value-attack_dealt }が2倍になる
value-attack_taken = { DARE($who) }受ける攻撃{ term-damage }
shift-attack_taken = { value-attack_taken }が{ $by }{ MORE() }
double-attack_taken = { value-attack_taken }が2倍になる
value-damage_dealt = { DARE($who) }与える{ term-damage }
shift-damage_dealt = { DARE($who) }与える{ TAGGED(term-damage, $tag) }が{ $by }{ MORE() }
double-damage_dealt = { DARE($who) }与える{ TAGGED(term-damage, $tag) }が2倍になる
value-damage_taken = { DARE($who) }受ける{ term-damage }
shift-damage_taken = { DARE($who) }受ける{ TAGGED(term-damage, $tag) }が{ $by }{ MORE() }
double-damage_taken = { DARE($who) }受ける{ TAGGED(term-damage, $tag) }が2倍になる
limit-damage_taken = { value-damage_taken }は最大{ $by }になる
value-healing = { DARE($who) }受ける回復量
shift-healing = { value-healing }が{ $by }{ MORE() }
forbid-healing = { WA($who) }回復できない
value-cost = { ONLY($who, after: "の") }{ $what }の{ term-cost }
shift-cost = { value-cost }が{ $by }{ MORE() }
set-cost = { value-cost }が{ $by }になる
value-card_amounts = { ONLY($who, after: "の") }{ $what }の数値
value-playable = { ONLY($who, after: "の") }{ $what }の使用可否
allow-playable = { WA($who) }{ KEYWORD(keyword-unplayable) }でも{ $what }を使用できる
forbid-playable = { WA($who) }{ $what }を使用できない
value-cards_per_turn = { DARE($who) }毎{ term-turn }引く{ term-card }の枚数
shift-cards_per_turn = { value-cards_per_turn }が{ $by }{ MORE() }
value-cards_seen = { DARE($who) }見られる{ term-draw }の上の{ term-card }の枚数
shift-cards_seen = { value-cards_seen }が{ $by }{ MORE() }
value-hand_limit = { NO($who) }{ term-hand }の上限
value-resource_gain = { DARE($who) }得る{ $what }の量
shift-resource_gain = { value-resource_gain }が{ $by }{ MORE() }
forbid-resource_gain = { WA($who) }{ $what }を得られない
value-resource_refill = { DARE($who) }毎{ term-turn }得る{ $what }の量
shift-resource_refill = { value-resource_refill }が{ $by }{ MORE() }
value-credit = { DARE($who) }支払う時に不足してもよい{ $what }の量
value-stacks_applied = { DARE($who) }付与する{ $what }の量
shift-stacks_applied = { value-stacks_applied }が{ $by }{ MORE() }
value-variable = { NO($who) }{ $what }
value-move_weight = { $who }が{ term-move }を選ぶ確率
forbid-move_weight =
    { $who }は{ $tag ->
        [default] { term-move }
       *[other] { $tag }
    }を選べない
value-move_repeats = { $who }が同じ{ term-move }を続けられる回数
limit-move_repeats = { $who }は同じ{ term-move }を{ $by }回までしか続けられない
value-intent_shown = { $who }の予告の表示
allow-intent_shown = { $who }の予告は常に見える
forbid-intent_shown = { $who }の予告は見えない
value-item_slots = { DARE($who) }持てる{ term-item }の数
shift-item_slots = { value-item_slots }が{ $by }{ MORE() }
set-item_slots = { WA($who) }{ term-item }をちょうど{ $by }つ持てる
value-price = { DARE($who) }{ term-shop }で払う値段
shift-price = { value-price }が{ $by }{ MORE() }
value-choice_size = { DARE($who) }1つ選ぶ時の候補の数
shift-choice_size = { value-choice_size }が{ $by }{ MORE() }
value-stock_size = { $who }に並ぶ{ term-offer }の数
value-pool_weight = { DARE($who) }{ $what }を見つける確率
value-option_allowed = { NO($who) }選択肢の可否
forbid-option_allowed = { WA($who) }{ ONLY($tag, after: "の") }選択肢を選べない
value-free_travel = { NO($who) }自由な移動の可否
allow-free_travel = { WA($who) }次の{ term-floor }のどこへでも進める
value-mutation_chance = { DARE($who) }出会う{ term-mutation }した{ term-enemy }の割合
value-points = 得られる{ term-point }数
value-speed = { NO($who) }速さ
shift-speed = { value-speed }が{ $by }{ MORE() }
value-contact_damage = { NO($who) }接触{ term-damage }
value-shot_count = { NO($who) }弾数
value-shot_angle = { NO($who) }弾の角度
value-shot_speed = { NO($who) }弾速
value-shot_size = { NO($who) }弾の大きさ
value-shot_range = { NO($who) }射程
value-shot_seconds = { NO($who) }弾の持続時間
value-shot_pierce = { NO($who) }弾の貫通数
value-shot_bounces = { NO($who) }弾の反射回数
value-shot_jumps = { NO($who) }弾の連鎖回数
value-shot_homing = { NO($who) }弾の追尾
value-shot_offset = { NO($who) }弾の発射位置
value-ability_cooldown = { NO($who) }能力の待ち時間
value-magnet = { NO($who) }回収範囲
shift-shot_count = { value-shot_count }が{ $by }{ MORE() }
shift-shot_pierce = { value-shot_pierce }が{ $by }{ MORE() }
shift-shot_bounces = { value-shot_bounces }が{ $by }{ MORE() }
shift-shot_jumps = { value-shot_jumps }が{ $by }{ MORE() }
shift-shot_homing = { value-shot_homing }が{ $by }{ MORE() }
value-cooldown = { NO($who) }射撃間隔
shift-cooldown =
    { value-cooldown }が{ $by }{ $by ->
        [percent] { "" }
       *[other] { term-second }
    }{ $more ->
        [yes] 長くなる
       *[other] 短くなる
    }

## Events

event-declared = { DARE($who) }{ $plain }
event-touched = { DARE($who) }{ term-opponent }に{ EV(plain: "触れられる", past: "触れられた") }
event-touch = { DARE($who) }{ term-opponent }に{ EV(plain: "触れる", past: "触れた") }
event-bumped = { DARE($who) }何かに{ EV(plain: "ぶつかる", past: "ぶつかった") }
event-addressed = { DARE($who) }{ EV(plain: "話しかけられる", past: "話しかけられた") }
event-knocked_back = { DARE($who) }{ EV(plain: "吹き飛ばされる", past: "吹き飛ばされた") }
event-targeted = { DARE($who) }{ term-damage }の{ term-target }に{ EV(plain: "なる", past: "なった") }
event-attacked = { DARE($who) }{ EV(plain: "攻撃される", past: "攻撃された") }
event-attack = { DARE($who) }{ EV(plain: "攻撃する", past: "攻撃した") }
event-damaged = { DARE($who) }{ term-damage }を{ EV(plain: "受ける", past: "受けた") }
event-deal_damage = { DARE($who) }{ term-damage }を{ EV(plain: "与える", past: "与えた") }
event-shield_broken = { DARE($who) }{ $what }を{ EV(plain: "破られる", past: "破られた") }
event-break_shield = { DARE($who) }{ $what }を{ EV(plain: "破る", past: "破った") }
event-unblocked = { DARE($who) }防ぎきれない{ term-damage }を{ EV(plain: "受ける", past: "受けた") }
event-deal_unblocked = { DARE($who) }防がれない{ term-damage }を{ EV(plain: "与える", past: "与えた") }
event-losing_health = { DARE($who) }{ term-health }を{ EV(plain: "失う", past: "失った") }
event-lethal = { NO($who) }{ term-health }が0に{ EV(plain: "なる", past: "なった") }
event-health_lost = { DARE($who) }{ term-health }を{ EV(plain: "失う", past: "失った") }
event-death = { DARE($who) }{ EV(plain: "倒れる", past: "倒れた") }
event-kill = { DARE($who) }誰かを{ EV(plain: "倒す", past: "倒した") }
event-healed = { DARE($who) }{ EV(plain: "回復する", past: "回復した") }
event-revived = { DARE($who) }{ EV(plain: "復活する", past: "復活した") }
event-summoned = { DARE($who) }{ EV(plain: "召喚される", past: "召喚された") }
event-summon = { DARE($who) }誰かを{ EV(plain: "召喚する", past: "召喚した") }
event-spawned = { DARE($who) }{ EV(plain: "出現する", past: "出現した") }
event-left = { DARE($who) }{ term-fight }から{ EV(plain: "離脱する", past: "離脱した") }
event-item_gained = { DARE($who) }{ $what }を{ EV(plain: "得る", past: "得た") }
event-item_used = { DARE($who) }{ $what }を{ EV(plain: "使う", past: "使った") }
event-making_move = { DARE($who) }{ term-move }{ EV(plain: "する", past: "した") }
event-mutated = { DARE($who) }{ EV(plain: "変異する", past: "変異した") }
event-reward_offered = { DARE($who) }{ $what }を{ EV(plain: "提示される", past: "提示された") }
event-shop_stocked = { DARE($who) }{ $what }の品揃えを{ EV(plain: "見る", past: "見た") }
event-bought = { DARE($who) }{ NANIKA($tag) }を{ EV(plain: "買う", past: "買った") }
event-offered = { DARE($who) }{ NANIKA($tag) }を{ EV(plain: "提示される", past: "提示された") }
event-offer_taken = { DARE($who) }{ term-offer }を{ EV(plain: "受け取る", past: "受け取った") }
event-offer_skipped = { DARE($who) }{ term-reward }を{ EV(plain: "見送る", past: "見送った") }
event-crafted = { DARE($who) }{ $what }を{ EV(plain: "作る", past: "作った") }
event-phase_changed = { DARE($who) }新しい{ term-phase }に{ EV(plain: "移る", past: "移った") }
event-card_drawn = { DARE($who) }{ $what }を{ EV(plain: "引く", past: "引いた") }
event-card_discarded = { DARE($who) }{ $what }を{ EV(plain: "捨てる", past: "捨てた") }
event-card_exhausted = { DARE($who) }{ $what }を{ EV(plain: "廃棄する", past: "廃棄した") }
event-card_cleared = { DARE($who) }{ term-turn }終了時に{ $what }を{ EV(plain: "捨てる", past: "捨てた") }
event-card_moved = { DARE($who) }{ $what }を{ EV(plain: "移す", past: "移した") }
event-card_created = { DARE($who) }{ $what }を{ EV(plain: "加えられる", past: "加えられた") }
event-card_upgraded = { DARE($who) }{ $what }を{ EV(plain: "強化する", past: "強化した") }
event-shuffled = { DARE($who) }{ term-draw }を{ EV(plain: "シャッフルする", past: "シャッフルした") }
event-hand_drawn = { DARE($who) }{ term-turn }の{ term-hand }を{ EV(plain: "引く", past: "引いた") }
event-hand_discarded = { DARE($who) }{ term-turn }の{ term-hand }を{ EV(plain: "捨てる", past: "捨てた") }
event-card_played = { DARE($who) }{ $what }を{ EV(plain: "使用する", past: "使用した") }
event-card_resolved = { DARE($who) }{ $what }を{ EV(plain: "使い終える", past: "使い終えた") }
event-card_destroyed = { DARE($who) }{ $what }を完全に{ EV(plain: "取り除く", past: "取り除いた") }
event-card_transformed = { DARE($who) }{ term-card }を{ $what }に{ EV(plain: "変化させる", past: "変化させた") }
event-relic_gained = { DARE($who) }{ $what }を{ EV(plain: "得る", past: "得た") }
event-relics_changed = { DARE($who) }{ term-relic }の並びを{ EV(plain: "変える", past: "変えた") }
event-resource_gained = { DARE($who) }{ $what }を{ EV(plain: "得る", past: "得た") }
event-resource_lost = { DARE($who) }{ $what }を{ EV(plain: "失う", past: "失った") }
event-resource_spent = { DARE($who) }{ $what }を{ EV(plain: "消費する", past: "消費した") }
event-resource_renewed = { DARE($who) }{ $what }を{ EV(plain: "リセットされる", past: "リセットされた") }
event-payment_short = { DARE($who) }{ $what }を{ EV(plain: "払いきれない", past: "払いきれなかった") }
event-option_chosen = { DARE($who) }{ $what }で選択肢を{ EV(plain: "選ぶ", past: "選んだ") }
event-event_opened = { DARE($who) }{ $what }に{ EV(plain: "着く", past: "着いた") }
event-status_applied = { DARE($who) }{ $what }を{ EV(plain: "付与される", past: "付与された") }
event-apply_status = { DARE($who) }{ $what }を{ EV(plain: "付与する", past: "付与した") }
event-stacks_lost = { DARE($who) }{ $what }の{ term-stack }を{ EV(plain: "失う", past: "失った") }
event-status_ended = { DARE($who) }{ $what }をすべて{ EV(plain: "失う", past: "失った") }
event-status_wearing_off = { DARE($who) }{ $what }を時間で{ EV(plain: "失う", past: "失った") }
event-turn_start = { DARE($who) }{ term-turn }を{ EV(plain: "始める", past: "始めた") }
event-turn_end = { DARE($who) }{ term-turn }を{ EV(plain: "終える", past: "終えた") }
event-move_made = { DARE($who) }{ term-move }か能力を{ EV(plain: "使う", past: "使った") }
event-action_end = { DARE($who) }{ term-action }を{ EV(plain: "終える", past: "終えた") }
event-variable_changed = { DARE($who) }{ $what }を{ EV(plain: "変える", past: "変えた") }
event-weapon_gained = { DARE($who) }{ $what }を{ EV(plain: "得る", past: "得た") }
event-fired = { DARE($who) }{ $what }を{ EV(plain: "撃つ", past: "撃った") }
event-hit_by_shot = { DARE($who) }{ $what }に{ EV(plain: "当たる", past: "当たった") }
event-shot_ended = { DARE($who) }撃った{ $what }が{ EV(plain: "消える", past: "消えた") }
event-dashed = { DARE($who) }{ EV(plain: "駆ける", past: "駆けた") }
event-level_gained = { DARE($who) }レベルを{ EV(plain: "上げる", past: "上げた") }
event-land_shot = { DARE($who) }{ $what }を{ EV(plain: "当てる", past: "当てた") }
event-moved = { DARE($who) }別の{ term-cell }に{ EV(plain: "動く", past: "動いた") }
event-collided = { DARE($who) }押されて誰かに{ EV(plain: "ぶつかる", past: "ぶつかった") }
event-procedure = { DARE($who) }{ $what }の影響を{ EV(plain: "受ける", past: "受けた") }
event-use_procedure = { DARE($who) }{ $what }を{ EV(plain: "使う", past: "使った") }
event-scored = 得点{ EV(plain: "する", past: "した") }
event-room_entered = { $what }に入った
event-room_found = { $what }に初めて入った
event-room_cleared = { $what }を制圧した
event-door_unlocked = { $what }で扉を開けた
event-run_start = { term-run }が始まった
event-act_start = { $what }が始まった
event-place_entered = { $what }に入った
event-act_end = { $what }が終わった
event-run_won = { term-run }に勝利した
event-run_end = { term-run }が終わった
event-unlocked = { $what }を獲得した
event-round_start = { term-round }が始まった
event-round_end = { term-round }が終わった
event-fight_start = { term-fight }が始まった
event-fight_won = { term-fight }に勝利した
at-turn_start = { NO($who) }{ term-turn }開始時
at-turn_end = { NO($who) }{ term-turn }終了時
at-hand_drawn = { event-hand_drawn }後
at-hand_discarded = { event-hand_discarded }後
at-round_start = 各{ term-round }開始時
at-round_end = 各{ term-round }終了時
at-fight_start = 各{ term-fight }開始時
at-fight_won = 勝利するたび
at-room_entered = { $what }に入った時
at-room_found = { $what }に初めて入った時
at-room_cleared = { $what }を制圧した時
at-door_unlocked = { $what }で扉を開けた時
at-run_start = { term-run }開始時
at-act_start = { $what }の開始時
at-place_entered = { $what }に入った時
at-act_end = { $what }の終了時
at-run_won = { term-run }に勝利した時
at-run_end = { term-run }終了時
at-unlocked = { $what }を獲得した時
