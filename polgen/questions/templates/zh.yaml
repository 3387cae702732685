# Chinese templates. The wording is model-written; docs/words.md explains the format.
# Every thing that is counted needs its `measure` word.

defaults: {with: 带, of: 的, as_part: word}

colors:
  red: 红色
  orange: 橙色
  yellow: 黄色
  green: 绿色
  blue: 蓝色
  purple: 紫色
  pink: 粉色
  brown: 棕色
  black: 黑色
  gray: 灰色
  white: 白色

words:
  yes: 是
  no: 不是
  left: 左边
  right: 右边
  above: 上方
  below: 下方
  wider: 宽
  narrower: 窄
  taller: {word: 高, preface: 单看尺寸，}    # or it might mean higher up
  shorter: 矮

kinds:
  circle: {word: 圆形, measure: 个}
  rect: {word: 矩形, measure: 个}
  polygon: {word: 多边形, measure: 个}
  line: {word: 线条, measure: 根}
  curve: {word: 曲线, measure: 条}
  text: {word: 文字, measure: 处}

synonyms:
  圆形: [圆, 圆圈]
  矩形: [长方形]
  线条: [线, 线段]
  上半部: [上半部分, 上半边]
  下半部: [下半部分, 下半边]

phrases:
  the: "{thing}"
  colored: "{color}{thing}"
  colored_thing: "{color}的东西"
  leftmost: 最左边的{thing}
  rightmost: 最右边的{thing}
  highest: 最上面的{thing}
  lowest: 最下面的{thing}
  widest: 最宽的{thing}
  narrowest: 最窄的{thing}
  tallest: 个头最高的{thing}    # 最高 alone might mean the highest up
  shortest: 最矮的{thing}
  having: "{part.with}{color}{part.{part.as_part}}{part.after|}的{thing}"
  part_of: "{anchor}{thing.of}{thing}"
  attached: 连在{anchor}上的{thing}
  left: 比{anchor}更靠左的那{thing.measure}{thing}
  right: 比{anchor}更靠右的那{thing.measure}{thing}
  above: 位置比{anchor}高的那{thing.measure}{thing}
  below: 位置比{anchor}低的那{thing.measure}{thing}

templates:
  exist:
    ask:
      - 图中有{thing}吗？
      - 图里有没有{thing}？
      - 这幅画里有{thing}吗？
    answers: &presence {yes: 有, no: 没有}
    say:
      yes: 有，图中有{thing}。
      no: 没有，图中没有{thing}。
  exist_color:
    ask:
      - 图中有{color}的{thing}吗？
      - 图里有没有{color}的{thing}？
      - 这幅画里有{color}的{thing}吗？
    answers: *presence
    say:
      yes: 有，图中有{color}的{thing}。
      no: 没有，图中没有{color}的{thing}。
  count:
    ask:
      - 图中有几{thing.measure}{thing}？
      - 你能看到几{thing.measure}{thing}？
      - 图里一共有多少{thing.measure}{thing}？
    say: 图中有{answer}{thing.measure}{thing}。
  count_color:
    ask:
      - 图中有几{thing.measure}{color}的{thing}？
      - 你能看到几{thing.measure}{color}的{thing}？
      - "{color}的{thing}有多少{thing.measure}？"
    say: 图中有{answer}{thing.measure}{color}的{thing}。
  count_left:
    ask:
      - 在画面上，{a}左边有几{thing.measure}{thing}？
      - 图中有几{thing.measure}{thing}比{a}更靠左？
    say: "{a}左边有{answer}{thing.measure}{thing}。"
  count_right:
    ask:
      - 在画面上，{a}右边有几{thing.measure}{thing}？
      - 图中有几{thing.measure}{thing}比{a}更靠右？
    say: "{a}右边有{answer}{thing.measure}{thing}。"
  count_above:
    ask:
      - 位置比{a}高的{thing}有几{thing.measure}？
      - 画面中有几{thing.measure}{thing}比{a}更靠上？
    say: 更靠上的{thing}有{answer}{thing.measure}。
  count_below:
    ask:
      - 位置比{a}低的{thing}有几{thing.measure}？
      - 画面中有几{thing.measure}{thing}比{a}更靠下？
    say: 更靠下的{thing}有{answer}{thing.measure}。
  color:
    ask:
      - "{a}是什么颜色的？"
      - "{a}是什么颜色？"
      - 在这幅图里，{a}是什么颜色？
    say: ["{a}是{answer}的。", "是{answer}的。"]
  is_color:
    ask:
      - "{a}是{color}的吗？"
      - "{a}是不是{color}的？"
    say:
      yes: 是的，{a}是{color}的。
      no: ["不是，{a}不是{color}的。", "不是，颜色不对。"]
  same_color:
    ask:
      - "{a}和{b}是同一种颜色吗？"
      - "{a}和{b}是不是同一种颜色？"
      - "{a}跟{b}颜色是一样的吗？"
    say:
      yes: 是的，它们的颜色相同。
      no: 不是，它们的颜色不同。
  what_has_color:
    ask:
      - "{color}的东西是什么？"
      - 图中什么东西是{color}的？
      - 图里有什么是{color}的？
    say: "{color}的东西是{answer}。"
  which_has_color:
    ask:
      - "{a}和{b}，哪个是{color}的？"
      - 哪个是{color}的，{a}还是{b}？
    say: "{answer}是{color}的。"
  horizontal_side:
    ask:
      - "{a}在画面的左边还是右边？"
      - "{a}在图的左边还是右边？"
    say: ["{a}在画面的{answer}。", "在画面的{answer}。"]
  vertical_side:
    ask:
      - "{a}在画面的上半部还是下半部？"
      - "{a}位于图的上半部还是下半部？"
    answers: {above: 上半部, below: 下半部}
    say: "{a}在画面的{answer}。"
  horizontal_relation:
    ask:
      - 在画面上，{a}在{b}左边还是右边？
      - 从图上看，{a}是在{b}左边，还是右边？
    say: ["{a}在{b}{answer}。", "在{answer}。"]
  vertical_relation:
    ask:
      - 和{b}相比，{a}所在的位置更高还是更低？
      - 从位置上看，{a}比{b}更高还是更低？
    answers: {above: 更高, below: 更低}
    say: "{a}所在的位置{answer}。"
  compare_size:
    ask:
      - "{size.preface|}{a}是不是比{b}{size}？"
      - "{size.preface|}{a}比{b}{size}吗？"
    say:
      yes: 是的，{a}更{size}。
      no: ["不是，{b}更{size}。", "不是，正好相反。"]
  which_size:
    ask:
      - "{size.preface|}{a}和{b}哪个更{size}？"
      - "{size.preface|}哪个更{size}，{a}还是{b}？"
    say: "{answer}更{size}。"
  what_attached:
    ask:
      - "{a}连在什么上面？"
      - "{a}和什么连在一起？"
    say: ["{a}连着{answer}。", "它连着{answer}。"]
  attached_color:
    ask:
      - 和{a}连在一起的东西是什么颜色的？
      - "{a}连着的东西是什么颜色？"
    say: 那个东西是{answer}的。
  any_attached:
    ask:
      - "{a}上有{thing}吗？"
      - 有没有{thing}连在{a}上？
    answers: *presence
    say:
      yes: 有，那上面有{thing}。
      no: 没有，那上面没有{thing}。
