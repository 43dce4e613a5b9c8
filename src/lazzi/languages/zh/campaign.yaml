# How the game master talks in Chinese. The English file explains each entry.
articles: 的
defaults: {master: 主持人, start: 起点, hero: 主角, title: 新的故事}
stats: {hp: 生命, energy: 体力, mana: 法力, might: 力量, agility: 敏捷, wits: 智慧, charm: 魅力, armour: 护甲}

labels:
  health: 生命, 生命值, 血量, 血, 健康, 气血, 治疗
  energy: 体力, 体力值, 精力, 耐力, 能量
  mana: 法力, 法力值, 魔力, 魔法值, 蓝量
  gold: 金币, 金子, 黄金, 金钱, 银两
  max: 最大, 上限, 最高

memories:
  claimed: "主角声称'{text}'"
  gave: "{name}给了主角{thing}。"
  was_given: "主角给了{name}{thing}。"

prompt:
  language: Chinese
  past: "主角：{text}"
  continue: 我等着，看接下来会发生什么。
  length: "用中文写，称主角为“你”，最多{count}句。"

examples:
  - do: 我向磨坊主打听那些灯光。
    kind: talk
    changes: [{type: meet, name: 磨坊主老周}]
    narration: 磨坊主压低了声音。他说，每逢新月，灯光就从水坝那边来。
    facts: [灯光在新月时从水坝来。]
    actions: [问还有谁见过, 去水坝, 查看磨坊]
  - do: 我攻击那头狼。
    kind: fight
    difficulty: 12
    failure_changes: [{type: stat, name: "{health}", amount: -3}, {type: wound, name: 手臂咬伤}]
    narration: 你一击命中，狼一瘸一拐地逃进草丛。
    failure_narration: 狼躲过你的攻击，咬住了你的手臂。
  - do: 我走去水坝。
    kind: travel
    changes: [{type: travel, name: 水坝}]
    narration: 你来到水声轰鸣的水坝。一个叫奥多的渔夫向你招手。
  - do: 我买下他的渔网。
    kind: buy
    changes: [{type: gold, amount: -3}, {type: gain, name: 渔网}]
    narration: 奥多把钱数了两遍，然后把渔网递给你。

lead: 我们, 我, 然后, 试着, 想要, 想, 悄悄地?
verbs:
  buy pay: 买, 购买, 租, 付
  use pay impossible: 吃, 喝, 使用, 扔
  sell: 卖
  fight: 攻击, 揍, 踢, 砍
  kill: 杀
  loot: 偷(?!偷), 抢
  bet: 赌, 下注
  risk: 爬, 跳, 游, 躲, 逃, 撬, 威胁
  rest: 休息, 睡
  heal: 包扎, 治疗
  talk: 问, 告诉, 打听
  look: 看, 查看, 观察, 听, 检查
  take impossible: 拿, 捡
  travel explore look: 去, 前往, 走去, 回, 进入

styles:
  classic: {name: 经典}
  romp: {name: 闹剧}
  epic: {name: 史诗}
  rude: {name: 毒舌}
  documentary: {name: 纪录片}

lines:
  lapse: 什么也没发生，一切照旧。再试一次，或者选一个行动。
  nothing: 时间流逝，没什么变化。
  passed: 成功了。
  failed: 没有成功。
  rested: 你休息了几个小时。
  fell: 你眼前一黑。几个小时后，你才醒过来。
  died: 你倒下了，再也没有起来。你的故事到此结束。
  travel: 你来到了{name}。
  stat_up: 你的{name}增加了{amount}。
  stat_down: 你的{name}减少了{amount}。
  max_up: 你的{name}上限增加了{amount}。
  max_down: 你的{name}上限减少了{amount}。
  gold_up: 你得到了{amount}{name}。
  gold_down: 你失去了{amount}{name}。
  item_up: 你得到了{name}。
  item_down: 你失去了{name}。
  wound: 你受伤了：{name}。
  cure: 一处伤好了：{name}。
  kill: "{name}死了。"
  meet: 你遇到了{name}。
  news: 有消息传来：{name}
  lacking: 你没有所需的东西。
  budget: 眼下再也得不到更多了。
  authored: 事情没那么容易。
  no_road: 这里没有直通那里的路。
  way: 要先经过{name}。
  barred: 此路不通。
  dead: 人死不能复生。
  absent: 那人不在这里。
  no_rest: 这需要休息或治疗。
  full: 再也装不下了。

moves: {go: "前往{name}", rest: 休息, continue: 静观其变, craft: 制作}
times: {night: 夜晚, dawn: 黎明, day: 白天, dusk: 黄昏}
names: [阿岚, 白芷, 长庚, 杜衡, 方砚, 顾青, 何九, 江篱, 柳七, 孟秋, 宁舟, 石砾, 唐棣, 闻溪, 谢桥, 叶蓁]
looks: [又高又瘦, 矮小精干, 头发花白, 满脸雀斑, 肩膀宽厚, 目光锐利]
manners: [多疑, 开朗, 贪财, 虔诚, 爱吹牛, 胆小]

screen:
  help: |-
    输入你要做的事，或一个编号。@名字 与人交谈，只输入 @ 则结束交谈。
    /sheet  /map  /chronicle  /craft 物品  /continue  /retell  /undo  /style 风格
    /hero 名字, 职业  /correct 项目 值  /branch 存档  /why  /help  /quit
  check: "{skill} {bonus}，难度 {difficulty}，成功率 {chance}%"
  rolled: "d20：{die}，合计 {total}"
  passed: 成功
  failed: 失败
  callings: "想先创建自己的主角，请输入 /hero 名字, 职业。职业：{names}"
  branched: "已复制。要玩这个副本，请加上：--save {save}"
  no_chronicle: 编年史还是空的。

cues:
  takes: 你~(得到|获得|拿起|捡起|收下|赢得|买下|偷到|赚到), (递|交|送|付)给你
  keeps: (放|装|塞)进~(背包|口袋|钱袋), 归你了
  finds: 你~(找到|发现|拥有)
  pays: 你~(支付|付了|花了|花掉|交出|失去|卖掉), (抢|偷)走了?你的
  hurts: 你~(受伤|受到~伤害), (咬|刺|砍|划)(住|伤|中|破)了?你
  heals: 伤口~(愈合|消失), 你~恢复了?~(生命|体力|法力), 治好了你
  whole: 完全(康复|恢复), 毫发无(损|伤), 痊愈
  dies: 你死了, 杀死了你
  kills: 杀死, 杀了, 死了, 尸体, 断气
  gone: 死, 尸, 墓, 鬼魂, 回忆, 想起, 曾经, 生前, 血
  revives: 复活, 活着, 活了过来, 睁开
  arrives: 你~(来到|到达|走进|进入|回到)
  enters: 你~(进入|走进|掉进|钻进)
  succeeds: 你成功
  fails: 你失败
  supposes: 如果, 要是, 否则
  your: 你的
  riches: 财富, 宝藏, 成堆, 成千, 无数
  gear: 剑, 斧, 匕首, 刀, 弓, 长矛, 锤, 法杖, 盾, 盔甲, 药水, 护符, 戒指, 宝石, 钥匙, 地图, 卷轴, 火把, 灯笼, 绳子, 枪
