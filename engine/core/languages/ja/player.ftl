## The log

log-you = あなた
log-someone = 誰か
log-some-card = { term-card }
log-some-move = { term-move }
log-caused = { $cause }：{ $it }
log-touch = { $cause }の接触：{ $it }
log-prevented = { FORM($it, tense: "not") }ことはなかった
log-said = { $subject }「{ $line }」
log-damaged =
    { $subject }は{ $amount }{ term-damage }を受けた{ $blocked ->
        [0] { "" }
        [all] （すべて防いだ）
       *[other] （{ $blocked }防いだ）
    }{ $lost ->
        [default] { "" }
       *[other] （{ $lost }の{ term-health }を失った）
    }
log-health_lost = { $subject }は{ term-health }を{ $amount }失った
log-death = { $subject }は倒れた
log-healed = { $subject }は{ $amount }回復した
log-revived = { $subject }は{ term-health }{ $amount }で復活した
log-maximum =
    { $subject }の最大{ $what }が{ $amount }{ $more ->
        [yes] 増えた
       *[other] 減った
    }
log-summoned = { $subject }が{ term-fight }に加わった
log-left = { $subject }は{ term-fight }から離脱した
log-mutated = { $subject }は{ $what }になった
log-level_gained = { $subject }はレベル{ $amount }になった
log-phase_changed = { $subject }は{ term-phase }{ $amount }に移った
log-item_gained = { $subject }は{ $what }を得た
log-relic_gained = { log-item_gained }
log-weapon_gained = { log-item_gained }
log-item-taken = { $subject }は{ $what }を拾った
log-item_used = { $subject }は{ ONLY($source, after: "に") }{ $what }を使った
log-bought = { $subject }は{ $what }に{ $amount }払った
log-crafted = { $subject }は{ $what }を作った
log-card_drawn = { $subject }は{ $what }を引いた
log-card_discarded = { $subject }は{ $what }を捨てた
log-card_exhausted = { $subject }は{ $what }を廃棄した
log-card_moved = { $what }は{ $pile }に移った
log-card_created = { $subject }の{ $pile }に{ $what }が加わった
log-card_upgraded = { $subject }は{ term-card }を{ $what }に強化した
log-card_destroyed = { $subject }は{ $what }を取り除いた
log-card_transformed = { $subject }は{ term-card }を{ $what }に変化させた
log-shuffled = { $subject }は{ term-draw }をシャッフルした
log-card_played = { $subject }は{ ONLY($source, after: "に") }{ $what }を使用した
log-resource_gained = { $subject }は{ $what }を{ $amount }得た
log-resource_lost = { $subject }は{ $what }を{ $amount }失った
log-status_applied =
    { $amount ->
        [negative] { $subject }は{ $what }を{ $size }失った
       *[other] { log-resource_gained }
    }
log-stacks_lost = { log-resource_lost }
log-payment_short = { $subject }は{ $what }が{ $amount }足りなかった
log-variable_changed = { $what }は{ $amount }になった
log-moved = { $subject }は移動した
log-collided =
    { $subject }は{ $source ->
        [default] 何か
       *[other] { $source }
    }にぶつかった
log-move_made = { $subject }の{ $move }
log-option_chosen = { $subject }は「{ $move }」を選んだ
log-turn_end = { $subject }の{ term-turn }終了
log-round_start = { term-turn }{ $amount }
log-fight_won = 勝利
log-act_start = { $what }
log-place_entered = { $amount }{ term-floor }：{ $what }
log-room_entered = { $what }
log-room_cleared = { $what }を制圧した
log-door_unlocked = { $what }で扉が開いた
log-unlocked = 解放：{ $what }
working-change =
    { $cause }：{ $change ->
        [subtract] −
        [multiply] ×
        [at_least] 最低
        [at_most] 最大
        [set] 固定
       *[add] +
    }{ $amount }
working-blocked = { $it }を防いだ
working-lost = { $it }減少
working-all-left = 残りの{ term-health }すべて

## Refusals

refusal-not-now = 今はできない。
refusal-no-such-thing = そのような{ term-card }、能力、選択肢はない。
refusal-already-picked = すでに選ばれている。
refusal-too-few = { $it }つ以上選ぶこと。
refusal-too-many = 選べるのは{ $it }つまで。
refusal-not-in-hand = その{ term-card }は{ term-hand }にない。
refusal-fallen = 持ち主が倒れている。
refusal-unplayable = この{ term-card }は使用できない。
refusal-used-up = 使える回数の上限に達した。
refusal-too-costly = { $it }が足りない。
refusal-requirement = 条件を満たしていない。
refusal-only-if = { $it }場合のみ。
refusal-needs-target = { term-target }が必要だ。
refusal-wrong-target = そこは狙えない。
refusal-only-in-fights = { term-fight }中にしか使えない。
refusal-passive = 持っているだけで効果がある。
refusal-gone = もう残っていない。
refusal-no-slot = { term-item }の枠が空いていない。
refusal-no-path = そこへの道はない。
refusal-bench-full = 作業台にこれ以上{ term-part }は置けない。
refusal-anothers-part = 他の{ term-hero }の{ term-part }が置かれている。
refusal-no-product = この{ term-part }ではまだ何も作れない。
refusal-nothing-to-choose = 選べるものがない。
refusal-forbidden = 効果によって禁じられている。
refusal-no-effect = 今は効果がない。
refusal-anothers-option = これは他の{ term-hero }にしか選べない。
door-shut = この扉は、{ $it }と開く。
door-key = { $it }を持っている
door-both = { $it }、かつ{ $with }
stall =
    { $limit ->
        [steps] 1つの{ term-action }の処理が多すぎた
        [chain_depth] 効果が互いに発動し続けた
        [entities] 場のものが多くなりすぎた
        [inputs] 1{ term-turn }の入力が多すぎた
        [turns] { term-fight }の{ term-turn }数が多すぎた
        [seconds] 時間がかかりすぎた
       *[history] 数える過去の出来事が多すぎた
    }{ ONLY($chain, before: "：") }。

## Names

name-fighter =
    { $allied ->
        [yes] 味方の
       *[other] { "" }
    }{ ONLY($mutations, after: "の") }{ $name }{ $number }
joint-mutations = ・
name-unknown-move = 不明
name-cell = { term-cell }{ $it }
name-and-text = { $name }：{ $text }
move-idle = 何もしない。
where-start = 出発地点
where-room = { term-room }{ $number }（{ $at }）
where-floor =
    { $number }{ term-floor }（{ $at ->
        [default] マップ
       *[other] { $at }
    }）

## Inputs, as frontends list them

input-play = { ONLY($target, after: "に") }{ $it }を使用する
input-use = { ONLY($target, after: "に") }{ $it }を使う
input-end-turn = { term-turn }を終了する
input-pick = { $it }を選ぶ
input-unpick = { $it }を戻す
input-confirm = 決定する
input-cancel = やめる
input-continue = 進む
input-craft = 作る
input-travel = { $it }へ進む
input-choose = { ONLY($hero, after: "として") }{ $it }を選ぶ
input-take = { $it }を取る
input-drop = { $it }を手放す
input-fit = { $it }を置く
input-unfit = { $it }を作業台から外す
input-wear = { $it }を装備する
input-tick = { term-room }の{ $it }{ term-second }目を進める

## Screens of a run

kind-relic = { term-relic }
kind-item = { term-item }
kind-weapon = { term-weapon }
kind-new = 新規
name-ranked = { $it } { $rank }
name-level = レベル{ $it }
kind-part = { term-part }
your-pile = { $it }
pile-unordered = 引く順番とは異なる。
next-card = 次の{ term-card }：{ $it }
sort-age = 入手順
sort-name = 名前
sort-cost = { term-cost }
sort-type = 種類
sort-rarity = レア度
health-of = { term-health }{ $amount }/{ $max }
fighter-health = { $name }、{ term-health }{ $amount }/{ $max }
show-hero = { $it }を表示
turn-to-hero = { $it }に切り替える
intent-next = 次：{ $it }
intent-aimed = { $it }（{ $victim }へ）
intent-title = 次の{ term-move }：{ $it }
intent-label = { $name }の予告：{ $text }
stop-floor = { $it }{ term-floor }{ ONLY($flavor, before: "・") }
stop-label =
    { $floor }{ term-floor }の{ $name }{ ONLY($boss, before: "（", after: "）") }{ $open ->
        [yes] へ進む
       *[other] { "" }
    }
use-on = { $it }に使う
offer-price = { $it }{ $price }{ $currency }。
bench-take-off = 外す：{ $it }
bench-makes = 完成品：{ $it }
leave-title = 置いていきますか？
leave-text = まだ無料で受け取れます：
leave-line = { $it }{ ONLY($hero, before: "（", after: "用）") }
leave-stay = 戻る
leave-go = 置いていく
ending-run-won = { term-run }に勝利した。
ending-fight-won = { term-fight }に勝利した。
ending-in = { term-run }は{ $it }で終わった。
ending-at = { term-run }は{ $it }で終わった。
ending-unlocked = 解放：{ $it }
figure-rooms = { term-room }
figure-cards = { term-card }
figure-floors = { term-floor }
figure-fights = { term-fight }
figure-turns = { term-turn }
figure-minutes = 分
figure-seconds = { term-second }
wielding = { $it }を装備中

## Keys

key-up = 上
key-down = 下
key-left = 左
key-right = 右
key-move = 移動
key-mouse = マウスでも
key-mouse-how = 押し続けるかクリック
key-aim = 狙い
key-aim-how =
    進む方向{ $free ->
        [yes] かポインター
       *[other] { "" }
    }
key-sprint = ダッシュ
key-fire = 攻撃
key-fire-how =
    { $auto ->
        [yes] 自動
       *[other] { $it }か右ボタン
    }
key-interact = 話す
key-switch = { term-weapon }の切り替え
key-ability = 能力か{ term-item }
key-pause = 一時停止
key-restart = やり直す
key-aim-keys = 狙って撃つ
key-aim-up = 上を狙う
key-aim-down = 下を狙う
key-aim-left = 左を狙う
key-aim-right = 右を狙う
key-bag = 持ち物
pad-confirm = 決定
pad-deck = デッキ
pad-map = マップ
pad-previous = 前へ
pad-next = 次へ
pad-slot = アビリティ{ $it }
pad-left-stick = 左スティック
pad-right-stick = 右スティック
pad-waiting = ボタンを押してください
pad-for = { $it }のボタン
key-waiting = キーを押す
key-for = { $it }のキー
key-name =
    { $it ->
        [right_click] 右クリック
        [middle_click] 中クリック
        [space] スペース
        [escape] Esc
        [up] 上
        [down] 下
        [left] 左
        [right] 右
       *[other] { $it }
    }

## Menus

setting-language = 言語
setting-music = 音楽
setting-sounds = 効果音
setting-down = { $it }を下げる
setting-up = { $it }を上げる
setting-speed = 戦闘速度
setting-slow = 遅い
setting-normal = 普通
setting-fast = 速い
setting-fastest = 最速
setting-motion = 動き
setting-full = 通常
setting-reduced = 少なめ
setting-size = 大きさ
setting-screen = 画面
setting-dead-zone = デッドゾーン
setting-packs = コンテンツパック
setting-add-pack = 追加…
setting-off = オフ
setting-on = オン
setting-window = ウィンドウ
setting-whole-screen = 全画面
tab-cards = { term-card }
tab-relics = { term-relic }
tab-items = { term-item }
tab-enemies = { term-enemy }
tab-statuses = { term-status }
lobby-locked = 未解放。{ $it }
lobby-hero =
    { $locked ->
        [yes] { $it }（未解放）
       *[other] { $it }を選ぶ
    }
lobby-tutorial = チュートリアル：{ $it }
profile-best = ハイスコア
recording-name = { term-run }{ $it }
recording-label = { term-run }{ $it }のコピーを保存：{ $summary }
summary-under-way = { $heroes }、{ $place }
summary-won =
    { $heroes }、勝利{ $score ->
        [default] { "" }
       *[other] （{ $score }{ term-point }）
    }
summary-lost =
    { $heroes }、{ $place }で敗北{ $score ->
        [default] { "" }
       *[other] （{ $score }{ term-point }）
    }
summary-stalled = { $heroes }、{ $place }で停止
title-pack = コンテンツパック「{ $it }」を使用中
credits-icons = アイコンは { $source } のもので、ライセンスは { $licence } です。色を変え、輪郭を付けて使用しています。
credits-artists = アイコン制作：{ $it } ほか。
credits-release = リリース{ $it }。Roguewrightで制作。
give-up-title = この{ term-run }をあきらめますか？
give-up-text = 新しい{ term-run }を始めると、進行中のものは失われます：{ $it }。
give-up-stay = 続ける
give-up-go = あきらめる
quit-title = 保存せずに終了しますか？
quit-text = 現在、進行状況を保存できません。今終了すると失われます。
quit-stay = 戻る
quit-go = 終了する

## Notices

notice-other-window = 別のウィンドウで進めた内容を、このウィンドウに反映しました。
notice-unsaved = 進行状況を保存できません。{ $it }
notice-set-aside = { $file }は使えません。{ $it }上書きはされず、必要になった時に別名で残されます。
notice-unreadable = { $it }解決するまで、そのままにします。
notice-settings-unsaved = 設定を保存できません。{ $it }
notice-game-changed = 保存後にゲームが更新され、一部のものがなくなりました。
notice-recording-unsaved = { term-run }は保存されましたが、記録は保存できませんでした。{ $it }
notice-pack-how = コンテンツパックのファイルをこのウィンドウにドロップしてください。または{ $it }に入れて、ゲームを再起動してください。
notice-pack-added = { $it }をオンにしました。設定でオフにできます。
notice-pack-unreadable = { $file }はコンテンツパックとして使えません。{ $it }
notice-pack-unsaved = パックを保存できないため、次回もう一度追加する必要があります。{ $it }
notice-pack-refused = { $name }はこのゲームに合わないため、適用されません。{ $it }
notice-pack-clash = { $name }と{ $other }がどちらも{ $it }を変更します。{ $name }が優先されます。
notice-pack-saves = セーブデータは残ります。同じパックに戻すと再開できます。
notice-recording-gone = その記録はもうありません。
notice-recording-copied = { $it }に保存しました。このファイルをゲームの作者に送ってください。
notice-pack-unreceived = ブラウザがそのファイルを読み込めません。
notice-pack-rules-clash = { $name }と{ $other }がどちらも同じルールを変更します。{ $name }が優先されます。
notice-unstarted = { term-run }を開始できません。{ $it }

cause-reading = { $file }を読み込めません。{ $it }
cause-writing = { $file }に書き込めません。{ $it }
cause-missing = ファイルまたはフォルダがありません。
cause-forbidden = システムに許可されていません。
cause-full = 保存領域がいっぱいです。
cause-busy = 別のプログラムが使用中です。
cause-in-the-way = 同じ名前のファイルまたはフォルダがあります。
cause-too-large = ファイルが大きすぎます。
cause-not-text = UTF-8のテキストではありません。
cause-system = システムのエラー番号は{ $it }です。
cause-unknown = 原因は不明です。
cause-damaged = ファイルが壊れています。
cause-damaged-line = { $it }行目が壊れています。
cause-other-kind = 別の種類のファイルです。
cause-newer = より新しいバージョンのゲームが必要です。
cause-other-game = 別のゲーム「{ $it }」用です。
cause-needs-pack = コンテンツパック「{ $it }」が必要です。
cause-pack-lacks = { $it } で、ゲームにないものを必要としています。
cause-pack-fault = { $it } でゲームにエラーが起きます。
cause-hero-gone = { $it }はもうゲームにいません。
cause-locked = { $it }はまだ解放されていません。
cause-no-map = マップを生成できません。
cause-party-too-large = パーティとデッキがゲームの上限を超えています。
cause-nothing-to-play = 選んだものはゲームにありません。

page-loading = 読み込み中…
page-needs-script = このページにはJavaScriptが必要です。
page-unserved = このページはウェブサーバー上でのみ動作します。1つのファイルとして書き出したゲームはダブルクリックで遊べます。
page-failed = ゲームを起動できません。
page-stopped = ゲームが停止しました。続けるにはページを再読み込みしてください。

## Captions of the default theme

caption-next-card = 次の{ term-card }
caption-end-turn = { term-turn }終了
caption-next-hero = 次の{ term-hero }
caption-cancel = キャンセル
caption-click-or-press-a-key = クリックかキーで早送り
caption-tap-to-hurry = タップで早送り
caption-at-type = { $type }へ
caption-upgraded = 強化後
caption-makes = 完成品
caption-close = 閉じる
caption-bag = 持ち物
caption-worn = 装備中
caption-pick-one-to-wear-it = 選んで装備する
caption-weapons = { term-weapon }
caption-relics = { term-relic }
caption-got-it = 了解
caption-amount-blocked = { $amount }防御
caption-prevented = 無効
caption-your-turn = あなたの{ term-turn }
caption-turn-amount = { term-turn }{ $amount }
caption-enemy-turn = { term-enemy }の{ term-turn }
caption-act-amount = 第{ $amount }{ term-act }
caption-continue = 続ける
caption-new-run = 新しい{ term-run }
caption-compendium = 図鑑
caption-profile = { term-profile }
caption-recordings = 記録
caption-settings = 設定
caption-credits = クレジット
caption-quit = 終了
caption-tutorial-name = チュートリアル：{ $name }
caption-choose-your-hero = { term-hero }を選ぶ
caption-best-score-best-score = ハイスコア：{ $best_score }
caption-make-it-harder-or-stranger = より難しく、より奇妙に
caption-take-a-party-of-up = 最大{ $max }人のパーティーで挑む
caption-back = 戻る
caption-start-the-run = { term-run }を始める
caption-amount-of-max-met = { $amount }/{ $max }発見
caption-nothing-has-been-kept-from = { term-run }をまたいで残ったものはまだありません。
caption-amount-of-max-unlock = { term-unlock }{ $amount }/{ $max }
caption-save-a-copy = コピーを保存
caption-the-games-designer-can-watch = 記録を送ると、ゲームの作者が一手ずつ見られます。
caption-less = 下げる
caption-more = 上げる
caption-keys = キー設定
caption-the-games-own-keys = 初期設定に戻す
caption-best-best-score = ハイスコア{ $best_score }
caption-survive-for-clock = あと{ $clock }生き残れ
caption-score-score = スコア{ $score }
caption-pause = 一時停止
caption-paused = 一時停止中
caption-ready = 準備はいい？
caption-use-the-sticks-and-buttons = スティックとボタンを使うか、歩きたい場所をタップする。
caption-menu = メニュー
caption-go-on = 進む
caption-begin = 始める
caption-start-again = 最初から
caption-press-key-to-go-on = { $key }で進む
caption-score-point = { $score }{ term-point }
caption-act-floor-floor = { $act }・{ $floor }{ term-floor }
caption-your-progress-is-not-saved = 進行状況は保存されていません。
caption-look-at-the-map = マップを見る
caption-look-through-the-satchel = { term-satchel }を見る
caption-look-through-the-deck = { term-deck }を見る
caption-read-the-log = ログを読む
caption-amount-of-max-picked = { $amount }/{ $max }選択中
caption-skip = スキップ
caption-confirm = 決定
caption-pick-on-the-field-amount = 場から選ぶ：{ $amount }/{ $max }
caption-pick-on-the-field = 場から選ぶ。
caption-fight-won = { term-fight }に勝利
caption-place-took-turn-turn = { $place }を{ $turn }{ term-turn }で突破した。
caption-unlocked-name = 解放：{ $name }
caption-victory = 勝利
caption-defeat = 敗北
caption-game-over = ゲームオーバー
caption-the-run-has-stalled = { term-run }が停止した
caption-a-new-best-score = ハイスコア更新
caption-the-best-is-best-score = ハイスコアは{ $best_score }。
caption-play-again = もう一度
caption-log = ログ
caption-smaller-card = { term-card }を小さく
caption-larger-card = { term-card }を大きく
caption-it-is-empty = 空です。
caption-nothing-has-happened-yet = まだ何も起きていません。
caption-drop = 手放す
caption-use = 使う
caption-choose-one = 1つ選ぶ
caption-leave-the-rest = 残りは置いていく
caption-leave = 立ち去る
caption-craft = 作る
caption-card-takes-at-least-max = { term-card }には{ term-part }が{ $max }つ以上必要です（所持：{ $amount }）。
caption-pick-part-to-lay-it = { term-part }を選ぶと、作業台に置いたり外したりできます。
caption-act-act-number = 第{ $act_number }{ term-act }
caption-the-end-of-act-act = 第{ $act_number }{ term-act }の終わり
caption-amount-of-max = { $amount }/{ $max }
caption-hp = HP
