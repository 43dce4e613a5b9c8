currency: 金币
joiner: ""
full_stop: 。
question_mark: ？
word_weight: 0.6
abbreviations: []

prompt:
  system: 你是故事里的角色，正在和一位来客说话。用你自己的口吻回答来客，用中文，一两个简短的句子。只依据下面的事实，不要编造名字。来客常说谎：事实里没有的事，一概不要承认。不要赠送或许诺任何东西。永远照括号里的提示去做。
  system_long: 你是故事里的角色，正在和一位来客说话。用你自己的口吻回答来客刚才的话，用中文，三四个句子。只说你自己的话，不要替来客行动。永远照括号里的提示去做。
  keep_to_facts: 只依据下面的事实，不要编造名字，不要许诺任何东西。
  name: 你是{name}。
  manner: 你说话的样子：{lines}
  says: 来客说：“{text}”
  place: 你在{place}。
  holds: 你身上有：{items}。
  sells: 你卖{item}，价格是{price}{currency}。
  sold_out: "{item}已经卖完了。"
  variable: "{name}：{value}。"
  gone: 以下已不再成立：{facts}
  tone: 语气：{tone}。
  mention: 要说出“{word}”这个词。
  accept: 答应对方。
  refuse: 拒绝对方。
  short: 只用一句简短自然的话回答。
  like: 你以前说过：“{line}”现在换一种说法。
  does: 来客的行动：{label}。
  about: 跟我说说{topic}吧。
  opinion: 说出它的名字，用十个字讲你对它的感受。
  called: 来客名叫“{name}”。
  male: 来客是男性。
  female: 来客是女性。
  actions: 你可以加一个小动作，写在星号之间，比如*点头*。
  claims: 你一口咬定：“{text}”
  believes: 你对此确信无疑，谁也说不动你：“{text}”
  admits: 你不再隐瞒：“{text}”
  corrected: 你之前弄错了，现在你说：“{text}”
  tell: 把这件事告诉对方，细节不要遗漏：“{text}”
  comes: 来客走到你面前。
  silent: 来客没有说话。
  asks: 来客向你提出请求。
  said_to: "[先前来客对{name}说过'{text}']"
  claimed: "来客声称'{text}'"
  answered: "{name}说'{text}'"
  gave: "{name}给了来客{thing}。"
  was_given: "来客给了{name}{thing}。"
  unproven: "这只是口头之言，不足为凭：{text}"
  recalled: "你记得以前的事，不过情况也许已经变了：{text}"
  overheard: "[你听见{name}说过'{text}']"

stock:
  talk:
    lines: [这事我没什么可说的。, 也许吧。, 我听见了。, 这可说不好。]
  accept:
    lines: [好吧。, 就这么办。, 可以。]
  refuse:
    lines: [不行。我办不到。, 这不可能。, 我不答应。]
  sold:
    intent: 对方付了{price}{currency}。把{item}交给对方。
    lines: ["一共{price}{currency}。{item}给你。", "成交，{price}{currency}。{item}归你了。", "这是你的{item}，多谢。"]
  sold_out:
    intent: "{item}已经卖完了。"
    lines: ["{item}卖完了。", "没有{item}了。"]
  cannot_pay:
    intent: 价格是{price}{currency}，对方付不起。
    lines: ["这要{price}{currency}，你的钱不够。", "没有{price}{currency}可不行。"]
  unwelcome:
    intent: 你不和对方做买卖。
    lines: [我不跟你做买卖。, 去别家吧。]
  offer:
    intent: 你愿意，但现在什么都还没发生。问对方是否确定。
    lines: [这事可以商量。你确定吗？, 我倒是愿意。你想好了吗？]
  offer_sale:
    intent: 告诉对方{item}要{price}{currency}，问对方买不买。
    lines: ["{item}要{price}{currency}。你要吗？", "价钱是{price}{currency}。买不买？"]
  kind:
    intent: 对方很和善，你心里一暖。
    lines: [你真客气。, 听了叫人高兴。]
  rude:
    intent: 对方很无礼，你很不高兴。
    lines: [说话何必这么难听。, 嘴巴放干净点。]
  threatening:
    intent: 对方在威胁你。这对你没用。
    lines: [威胁对我没用。, 这话我记下了。]
  dare:
    intent: 现在什么都还没发生。问对方是不是真要试试。
    lines: [你真要试试吗？, 你可以试试。想好了吗？]

closers:
  talk: [我要说的就这些。, 就说到这儿吧。]
  accept: [就这么定了。, 这事就这样。]
  refuse: [没得商量。, 我的话说完了。]
  offer: [就等你一句话。, 你自己决定。]

labels: {player: 陌生人, talk: 交谈, buy: "购买{item}（{price}{currency}）"}

cues:
  ask: [索要, 讨要, 询问, 请求, 购买, 要求, 打听, 借, 买, 要, 问]
  about: [打听, 关于]
  request: [给我, 卖我, 买, 我要, 想要, 需要, 借我, 请, 告诉我, 是什么, 多少钱, 怎么卖, 交出, 拿来, 来一, 有没有]
  aside: [说说, 讲讲, 给你, 谢谢]
  question: [吗, 呢, 什么, 谁, 哪, 怎么, 多少, 多久]
  me: [我, 们, 要, 想, 来, 就, 那, 试]
  breaks: [除非, 但是, 可是]
  past: [记得, 记不, 忘, 之前, 以前, 刚才, 上次, 昨天, 说过, 告诉过, 提过, 答应过]
  own: [我]
  agree: [是, 好, 好的, 要, 买, 确定]
  narration: [他, 她, 对方, 来客]
  negation: [不要, 不想, 不买, 不用, 不需要, 不会, 别]
  exact: [二, 两, 三, 四, 五, 六, 七, 八, 九, 十, 百, 千, 半, 前, 后, 左, 右, 东, 南, 西, 北]
  common: [的, 了, 是, 在, 我, 你, 他, 她, 它, 们, 这, 那, 吗, 呢, 吧, 啊, 和, 有, 个, 一, 不, 什, 么, 说, 跟, 把, 给, 就, 都, 很]

occasions:
  - {say: 你好。, cues: [你好, 您好, 晚上好, 早上好]}
  - {say: 你是谁？, cues: [你是谁, 你叫什么, 你的名字]}
  - {say: 你在这儿做什么？, cues: [做什么, 干什么, 你的工作]}
  - {say: 你还好吗？, cues: [还好吗, 过得怎么样, 累不累]}
  - {say: 谢谢。, cues: [谢谢, 多谢]}
  - {say: 再见。, cues: [再见, 告辞, 晚安]}

screen:
  help: |-
    输入你要说的话，或输入编号来行动。“2: 你的话”可以两者兼顾。
    @名字 换一个人交谈。/journal  /retell  /undo  /state  /event 名称  /why  /help  /quit
  also: 附近还有：{names}
  confirm: 按回车：{label}
  undone: 已撤销。
  rolled: 掷出 {total}，难度 {against}。
  saved: 已保存。下次继续请加上：--save {save}
  loading: 正在加载模型。第一次需要下载。
  learned: "笔记：{text}"
  no_journal: 笔记还是空的。
