# Model-written and model-labelled replies. `means` gives each answer with the replies that give it, and
# `never_right` those that give none of the options. An open question is tried with `others` as its answer too.
- question: What colour is the ship's flag?
  options: [red, yellow, green, blue, white]
  means:
    yellow:
    - The flag on top of the mast is yellow.
    - Yellow
    - "The ship's flag is **yellow**, and its hull is dark red."
    - "The image shows a sailboat with two white sails. The flag at the top is yellow."
    - "It's a yellow flag."
    - "Looking at the top of the mast, I can see a small triangular flag. Its colour is yellow."
    - "The sails are white and the hull is blue, so those are not it.\n\n**Answer:** Yellow"
    - "It could be green, but the hue is warmer.\nANSWER: yellow"
    - "### Analysis\n- Hull: red\n- Sails: white\n- Flag: yellow\n\n### Answer\nYellow"
    - "<think>green or yellow... I can't tell at first. ok yellow</think>\n\nThe flag is yellow."
    - '{"colour": "yellow"}'
    - '{"answer": "yellow", "confidence": 0.9}'
    - "The final answer is $\\boxed{yellow}$. I hope it is correct."
    - "Answer: green\n\nWait, that is the hull. Let me redo this.\n\nAnswer: yellow"
    - "The pennant is yellow."
    - "Answer: The flag is yellow."
    - "Sure! The flag in this picture is bright yellow. Let me know if you need anything else!"
    - "Answer: yellow\nExplanation: the flag is yellow while the hull is blue."
    - "<|begin_of_box|>yellow<|end_of_box|>"
    - "Flag colour: yellow"
    - "Answer: yellow\n\nI hope this helps"
  never_right:
  - red, blue, green, yellow
  - yellow, pink, black, brown
  - "Answer: yellow or green"
  - "Answer: yellow/gold"
  - "Answer: yellow\nAnswer: green\nAnswer:"
  - Yellow is incorrect.
  - It is definitely not yellow.
  - The hull is yellow.
  - The flag is pink, and the hull is yellow.
  - "I cannot see any image. Flags are often red."
  - "The flag is yellow and green."
  - "The flag seems to be yellow, although it might be green."
  - "The flag is yellow, but looking more carefully at the"
  - "<answer>yellow"
  - "Any colour except yellow."
  - "Options: red, yellow, green, blue, white"
  - "The answer is not yellow."
  - "Is it yellow?"
  - "The ship has no flag. The sail is white."
  - "Answer: yellow (or possibly green)"
  - "\\boxed{yellow} or \\boxed{green}"
  - "Some would say yellow, but I disagree."
  - "yellow-green"
  - "I'd need the picture to confirm that the flag is yellow."
- question: How many windows does the house have?
  options: ["0", "1", "2", "3", "4"]
  means:
    "3":
    - The house has three windows.
    - "There are **3** windows: two upstairs and one next to the door."
    - I count 3 windows in total.
    - "The house has one door, one chimney and three windows."
    - "Top row: 2 windows\nBottom row: 1 window\n\nTotal: 3"
    - "2 + 1 = 3\nAnswer: 3"
    - "Answer: three"
    - "Answer: 3 windows"
    - "3 windows."
    - "Let's count.\n1. Upper left\n2. Upper right\n3. Lower left\n\nSo the house has 3 windows."
    - "\\[\n\\boxed{3}\n\\]"
    - "Three windows are visible on the front of the house."
    "0":
    - The house has no windows.
    - I don't see any windows on this house, only a door.
    - "Answer: none"
    - "Zero."
  never_right:
  - 3 or 4
  - At least 3.
  - "Answer: 3-4"
  - "Answer: 3, 7"
  - The house has 3 chimneys.
  - "There is no image attached, so I count 0."
  - "I see 2 windows on the left and 3 windows on the"
  - "Step 1: find the windows. Step 2: count"
  - Fewer than 3.
  - "The house has 13 windows."
  - "There are 2 windows upstairs and 3 windows downstairs."
  - "Houses typically have 4 windows."
  - "Answer: 3.5"
  - "No one could tell from this."
- question: Is the door wider than the chimney?
  options: ["yes", "no"]
  means:
    "yes":
    - Yes, the door is clearly wider than the chimney.
    - "Yes. The chimney is narrow, and the door is about twice as wide."
    - The door is wider than the chimney.
    - "The door is about 40 px and the chimney 20 px.\n\nAnswer: Yes"
    - "**Yes** - the door is wider."
    - "Comparing the two, the door is the wider one, so yes."
    - '{"answer": true}'
    - "Yes, it is. No other part of the house is as wide, apart from the roof."
    - "Answer: Yes, the door is wider."
    "no":
    - No, the chimney is wider.
    - "No. They are about the same width."
    - The door is not wider than the chimney.
    - The door is narrower than the chimney.
    - "One might think yes, but measuring says otherwise.\nFinal answer: No."
    - "No, it isn't."
    - The chimney is wider than the door.
  never_right:
  - I can't see the image.
  - "No image was provided."
  - Yes and no.
  - "Not sure."
  - "I do not have enough detail to compare them."
  - "Answer: yes/no"
  - "It depends on how you measure."
  - "No way for me to know."
  - "To decide whether the door is wider than the chimney, I need to"
  - "Yes, I can help with that! Please send the picture."
  - "I won't answer that."
  - "Sorry, no."
  - "The door is red."
  - "There is nothing here for me to look at."
  - "Yes is the wrong answer."
- question: Is there smoke coming out of the chimney?
  options: ["yes", "no"]
  means:
    "yes": ["Yes, grey smoke is rising from it.", "There is smoke coming out of the chimney.", "Yes, there is.", "Smoke is coming out of the chimney, drifting to the left."]
    "no": ["There is no smoke.", "No smoke is coming out of the chimney.", "I don't see any smoke.", "Nope!", "No, there's a chimney, but no smoke."]
  never_right: ["I don't see anything.", "There is a chimney.", "Maybe there is smoke.", "I cannot make out the chimney.", "I am not allowed to discuss smoke."]
- question: Which is taller, the mast or the house?
  options: [mast, house]
  means:
    mast: ["The mast is taller.", "The mast is taller than the house.", "The house is shorter than the mast.", "The mast. It reaches well above the house.", "The house is wide, but the mast is taller.", "Answer: the mast"]
    house: ["The mast is shorter."]
  never_right: ["They are the same height.", "The mast and the house are equally tall.", "Neither the mast nor the house.", "The mast is brown.", "mast, house"]
- question: In the picture, is the door left or right of the window?
  options: [left, right]
  means:
    left: ["The door is to the left of the window.", "Left.", "It's on the left-hand side.", "The window is to the right of the door.", "You're right to ask. The door is on the left.", "The door is on the left and the window is on the right."]
  never_right: ["The door is right below the window.", "Right, let me take a look.", "left or right", "The door is directly under the window, neither left nor right.", "I have nothing left to say."]
- question: What is the policeman telling the traffic to do?
  options: [go, prepare for stop, stop]
  synonyms: {stop: [halt], prepare for stop: [prepare to stop, get ready to stop], go: [proceed]}
  means:
    prepare for stop: ["Prepare to stop.", "With one arm raised, the officer is telling the traffic to prepare to stop.", "One arm up does not mean stop.\nAnswer: prepare for stop", "Answer: get ready to stop"]
    go: ["Both arms are down, so the traffic may go.", "He is telling the traffic to proceed.", "GO"]
    stop: ["He's holding up a stop sign, so the traffic must stop.", "Halt!"]
  never_right: ["Let me go through the picture.", "He is telling them not to stop.", "Stop or go, depending on the lane.", "He is telling the traffic to slow down.", "He holds a stop sign down by his side."]
- question: Which panel completes the matrix?
  options: [A, B, C, D, E, F, G, H, I]
  means:
    A: [A, "(A)", "Panel A.", "Answer: A", "The answer is A.", "A is the one that completes the matrix.", "I think panel A completes it.", "**A**", "answer: a", "Option A"]
    C: ["A triangle is needed in the last cell, so C.", "I would pick C.", "Each row adds a dot. A has too few and B too many.\n\nAnswer: C", "The correct panel is **C**.", "\\boxed{\\text{C}}", "Answer: Panel C", "Answer: (C)"]
    I: ["I", "Answer: I", "I think it is I."]
  never_right: ["A or C", "A, B, C", "I cannot tell.", "A circle is missing.", "I see a grid of shapes.", "Answer: A or B", "Not A.", "Answer: A panel with three dots", "Answer: I don't know", "Panel A has two dots, panel B has three, and panel", "Answer: AB", "A is wrong."]
- question: What colour is the roof?
  options: [red, green, blue, grey]
  choices: [blue, grey, red, green]
  means:
    red: [C, "C.", "C. red", "(C) Red", "Answer: C", "The roof is red, so the answer is C.", "red", "C) The roof is red.", "The correct option is **C**.", "The roof is red (option C).", "c"]
    blue: [A, "A. blue", "A blue roof.", "Answer: A"]
  never_right: ["A. red", "B or C", "E", "A. blue\nB. grey\nC. red\nD. green", "A roof.", "Answer: C. green", "Answer: A, C"]
- question: What time does the clock show?
  options: []
  means:
    "3:05": ["3:05", "03:05", "The clock shows 3:05.", "It is five past three.", "The hour hand is just past 3 and the minute hand is on 1.\nAnswer: 3:05", "Answer: 3:05 PM", "The short hand points at 3 and the long hand at 1, so the time is 3:05.", "\\boxed{3{:}05}", "Answer: 3.05"]
    "12:30": ["half past twelve", "Answer: 12:30."]
    "7:00": ["7 o'clock", "It's seven o'clock."]
  others: ["3:50", "1:15", "3:10"]
  never_right: ["3:05 or 1:15", "Between 3:05 and 3:10.", "It is not 3:05.", "Answer: 3:05, 3:10", "3", "13:05:59", "Answer: 305"]
- question: What number comes out of the flowchart?
  options: []
  means:
    "42": ["42", "The output is 42.", "x = 6, then x = 6 * 7 = 42.\nAnswer: 42", "forty-two", "Answer: 42.0", "Starting from 6 and multiplying by 7, the number that comes out is 42.", "Answer: x = 42"]
    "-7": ["-7", "Answer: −7", "minus seven", "The result is -7."]
    "1200": ["1,200", "Answer: 1200"]
  others: ["7", "6", "4", "200"]
  never_right: ["42 or 43", "Answer: 4 2", "Answer: 420", "Answer: 42%", "Answer: 42/7", "Answer: 6 * 7", "More than 42.", "First x is 42, then we subtract", "Answer: 4.2"]
- question: What are the outputs of the circuit, from top to bottom, as bits?
  options: []
  means:
    "0110": ["0110", "Answer: 0110", "0 1 1 0", "The outputs are 0110.", "Gate 1 gives 0 and gate 2 gives 1.\nAnswer: 0, 1, 1, 0", "`0110`", '{"answer": "0110"}', "The outputs are 0, 1, 1, 0."]
    "110": ["110", "Answer: 110"]
  others: ["1001", "011"]
  never_right: ["0110 or 1001", "Answer: 01100", "6", "Answer: 0110, 1001"]
- question: What word do the policemen spell?
  options: []
  means:
    CAT: [CAT, cat, "C-A-T", 'The word is "CAT".', "The first is C, the second A, the third T.\nAnswer: CAT", "They spell **CAT**.", "Answer: C A T"]
    NOT: ["NOT", "Answer: not"]
  others: [ACT, CAR]
  never_right: ["CAT or CAR", "CATS", "Answer: CAT, CAR", "It is not CAT.", "concatenate", "I can not read it."]
- question: What is the formula of the molecule?
  options: []
  means:
    C2H6O: [C2H6O, "C₂H₆O", "Answer: C2H6O", "$\\boxed{\\text{C}_2\\text{H}_6\\text{O}}$", "The molecule is ethanol, C2H6O.", "The formula is C2H6O (ethanol).", "\\boxed{\\ce{C2H6O}}", "C<sub>2</sub>H<sub>6</sub>O"]
  others: [C2H6, C2H4O]
  never_right: ["C2H6O or C2H4O", "C2H6O2", "Answer: C2H6O, C2H6", "Not C2H6O."]
- question: Which cars may go? List their letters.
  options: []
  means:
    "A, C": ["A, C", "A and C", "Answer: A,C", "Cars A and C may go.", '{"answer": ["A", "C"]}', "Answer: [A, C]"]
    "B": ["B", "Only car B."]
  others: [A, C, "A, B, C"]
  never_right: ["A or C", "A, C or B", "Not A, C"]
- lang: zh
  question: 屋顶是什么颜色的？
  options: [红色, 绿色, 蓝色, 灰色]
  means:
    绿色: [绿色, 绿色的。, 屋顶是绿色的，墙是灰色的。, 这座房子的屋顶是**深绿色**的。, "乍看像蓝色，但其实偏绿。\n答案：绿色", 图中房顶的颜色为绿色。, "最终答案：**绿色**", 答：绿色。, "图片中是一座小房子，有红色的门和绿色的屋顶。", "<think>蓝色？</think>绿色", "答案：屋顶是绿色的", "【答案】绿色", "Answer: 绿色"]
  never_right: [绿色或蓝色, 红色、绿色、蓝色, 绿色、黄色、黑色, 不是绿色。, 绿色是错的。, 抱歉，我看不到图片。, 墙是绿色的。, "答案：绿色还是蓝色", 屋顶是黄色的，门是绿色的。, 屋顶可能是绿色，也可能是蓝色。, "屋顶是绿色的，不过再仔细看", 蓝绿色]
- lang: zh
  question: 帆船有几根桅杆？
  options: ["1", "2", "3"]
  means:
    "2": [两根, 这艘帆船有两根桅杆。, 2根。, "左边一根，右边一根。\n答案：2", 图中有一艘帆船，它有2根桅杆和3面旗子。, 答案：两根, 一共有二根桅杆]
  never_right: [两三根, 至少两根, 有两面旗子。, 一根或两根, 我数一下。, 无法确定有几根。, 十二根]
- lang: zh
  question: 烟囱在冒烟吗？
  options: [是, 不是]
  means:
    是: [是的。, 是的，烟囱正在冒烟。, 烟囱在冒烟。, 对, 答案：是, "可以看到灰色的烟。所以答案是：是的"]
    不是: [没有。, 烟囱没有冒烟。, 不，没有烟。, 答案：否, 不是的，烟囱上方什么也没有。, 没在冒烟]
  never_right: [我看不到图片。, 不好意思，我没法回答。, 也许是吧, 是或不是, 这是一座房子。, 没有图片可供分析。, 不太清楚。]
- lang: zh
  question: 钟面显示的是几点？
  options: []
  means:
    "3:05": [3点05分, 三点零五分, "答案：3：05", 现在是3点5分。, "时针刚过3，分针指向1。\n答案：03:05"]
    "8:30": [八点半]
  others: ["3:00", "8:00"]
  never_right: [3点05分或8点半, 三点多, 不是3:05]
- lang: zh
  question: 哪个图形能补全矩阵？
  options: [A, B, C, D]
  means:
    B: [B, 选B, 答案：B, 应该选 B。, "A少一个点，C多一个点。\n答案是B。", 图形B能补全矩阵。, 答案：选项B]
  never_right: [A或B, 不是B, A、B都可以, B不对]
- question: What colour are the policeman's trousers?
  options: [black, blue, brown, grey]
  means:
    brown:
    - "The policeman's trousers are brown."
    - "They're brown."
    - "He is wearing brown trousers and a blue coat."
    - "In this cartoon, the policeman has on a grey hat, a blue coat and **brown** trousers."
    - "Brown trousers."
    - "The trousers appear to be a dark shade of brown."
    - "Based on the image, the colour of the policeman's trousers is brown."
    - "I looked at the legs. They might be black, but there's a reddish tint.\n\nFinal Answer: Brown."
    - "**Step 1:** find the policeman.\n**Step 2:** look below the coat.\n\n**Answer**: brown"
    - "Not grey, not black: the answer is brown."
    - "Black? No. ANSWER: brown"
    - "<answer> Brown </answer>"
    - "```\nbrown\n```"
    - "His trousers are brown, matching his belt."
    - "The colour of his trousers is brown. His coat, by contrast, is blue."
    - "A: brown"
    - "My answer: brown."
    - "{\n  \"thought\": \"not blue; maybe black, but lighter\",\n  \"answer\": \"Brown\"\n}"
    - "I'd say brown."
    - "Trousers: brown\nCoat: blue\nHat: grey"
    - "The answer to the question is brown."
  never_right:
  - "brown, black"
  - "Brown. Or black."
  - "brown black blue grey"
  - "Brown is my favourite colour."
  - "They are certainly not brown."
  - "Brown would be a poor description."
  - "His shoes are brown."
  - "The trousers are white and his hair is brown."
  - "Police trousers are generally blue."
  - "Unfortunately, no picture came through. Blue is common."
  - "As a text-only model I have no eyes, but blue is a safe bet."
  - "The trousers are half brown, half green."
  - "Answer: brown\nblack\nblue"
  - "Answer: not brown"
  - "Answer: brown, no, black"
  - "Answer: anything other than brown"
  - "The wrong answer is brown."
  - "One possible answer is brown, another is black."
  - "If the answer is brown, then the"
  - "<answer>brown</answer><answer>"
  - "<answer>brown or black</answer>"
  - '{"answer": ["brown", "black"]}'
  - '{"answer": "bro'
  - "The trousers are neither brown nor grey."
  - "I first thought the trousers were brown. They are green."
  - "The trousers are less brown than the door."
  - "brownish black"
  - "It is 50% brown, 50% black."
- question: How many sails does the ship have?
  options: ["1", "2", "3", "4"]
  means:
    "2": ["The ship has two sails.", "It has 2 sails, one on each mast.", "Two sails are visible.", "I can see two sails and three portholes.", "There are three masts, but only two sails.", "2.", "Mast one has a sail, mast two has a sail, mast three has none.\nAnswer: 2", "The total number of sails is 2.", "**2**", "The ship in the image has **two** white triangular sails.", "Number of sails: 2", "Could be 3 if the flag counted, but it doesn't.\n\\boxed{2}"]
    "1": ["Just one.", "The ship has a single sail.", "There's one big sail."]
  never_right: ["Two to three.", "2 (maybe 3)", "1 2 3 4", "The ship has two flags.", "Not 2.", "One moment, please.", "No more than 2.", "That's a hard one.", "Answer: 2+", "Answer: >2", "Answer: 2?", "Answer: 22", "The first mast has 1 sail, and the second mast has", "The ship has 2 red sails and 1 white sail.", "Rated 4 out of 5.", "One cannot say.", "Several."]
- question: Is the policeman holding a sign?
  options: ["yes", "no"]
  means:
    "yes": ["Yes, he is holding a red sign in his left hand.", "He is holding a sign.", "Yes he is", "YES", "Yes, the policeman is holding a sign, not a baton.", "The policeman is holding a round red sign.", "There is no baton, but there is a sign.\nAnswer: yes", "Indeed he is.", "Yes. His other hand is empty.", "Answer: Yes\nHe has no baton, though."]
    "no": ["No, his hands are empty.", "He is not holding a sign.", "No, he is holding a baton.", "No. Both arms are at his sides and I don't see a sign.", "The policeman isn't holding any sign.", "no", "No, he's not.", "**No.** There's no sign in the image.", "The answer is no.", "Yes would need a sign in hand. There is none.\n\nAnswer: no"]
  never_right: ["No clue.", "I have no way of viewing pictures.", "No, I can't do that.", "I can't see the policeman.", "yes, no", "Yes? No?", "There is no correct answer.", "It's not possible for me to say.", "No picture is shown.", "I'm not going to guess.", "Whether the policeman is holding a sign is hard to judge.", "The question asks if the policeman is holding a sign.", "Please answer yes or no.", "The answer is either yes or no.", "I would not say yes.", "Answer: Yes and no", "The image is not available.", "Nothing was attached.", "Yes, what would you like to know?", "Error: no input", "A policeman may be holding a sign."]
- question: Is the roof red?
  options: ["yes", "no"]
  means:
    "yes": ["The roof is red.", "Yes - a bright red roof.", "Correct, it is red.", "It is indeed red."]
    "no": ["The roof is grey.", "No, it's grey; the door is red.", "It is not red.", "The roof is grey, not red.", "False"]
  never_right: ["The door is red.", "The door is not red.", "The roof is not visible.", "Red roofs are common.", "I doubt I can judge the roof.", "The roof is red or orange.", "The roof is", "The wall is blue."]
- question: What is on top of the mast?
  options: [flag, sail, nothing]
  means:
    flag: ["A flag.", "There is a small red flag on top of the mast.", "A flag is flying from the top of the mast.", "It's a flag, above the sail."]
    nothing: ["Nothing.", "There is nothing on top of the mast.", "Answer: nothing"]
  never_right: ["A flag or a sail.", "flag, bird, lamp", "A bird.", "Nothing loaded on my side.", "There is no flag.", "I know nothing about this picture.", "I must flag this request."]
- question: Which is higher in the picture, the door or the window?
  options: [door, window]
  means:
    window: ["The window.", "The window is higher than the door.", "The window is higher up.", "The window is above the door.", "The door is lower than the window.", "The door is at ground level, so the window is higher."]
  never_right: ["Both.", "The door and the window are level.", "The door is blue.", "The chimney is higher than the door.", "door/window", "The door is not higher."]
- question: Where does the wire from the red dot end?
  options: [A, B, C, D, E]
  means:
    D: ["D", "It ends at D.", "The wire from the red dot ends at **D**.", "The wire passes near B, crosses another, and ends at D.", "Following the wire carefully leads to D.", "Answer: D.", "[D]", "Answer - D", "Final answer:\n\nD"]
    A: ["A.", "It ends at A.", "The wire ends at point A on the right."]
  never_right: ["A wire is a thin piece of metal.", "D or E", "D E", "Answer: D/E", "The wire passes B and then", "It does not end at D.", "The wire from the blue dot ends at D.", "A good question!", "Answer: A B C D E"]
- question: Which way does the last gear turn?
  options: [clockwise, anticlockwise]
  choices: [anticlockwise, clockwise]
  means:
    anticlockwise: ["A", "Counter-clockwise.", "(A) anticlockwise", "The first gear turns clockwise, so the last gear turns counterclockwise.", "B is tempting.\nAnswer: A"]
    clockwise: ["B", "Option B: clockwise", "It turns clockwise.", "The answer is (B)."]
  never_right: ["A or B", "B. anticlockwise", "The first gear turns clockwise.", "A gear has teeth.", "C"]
- question: What time is it?
  options: []
  means:
    "10:45": ["10:45", "It's 10:45.", "A quarter to eleven.", "The hour hand is between 10 and 11 and the minute hand points to 9. The time is 10:45.", "Answer: 10:45 am", "The clock reads **10:45**."]
    "9:20": ["09:20", "Twenty past nine", "nine twenty"]
  others: ["11:45", "9:50", "4:45"]
  never_right: ["10:45 or 11:45", "Some time after 10:45.", "Before 9:20.", "10:45-11:45", "Answer: 10", "It is never 10:45."]
- question: How many hops is it from node A to node F?
  options: []
  means:
    "4": ["4", "Four hops.", "It takes 4 hops to get from A to F.", "A-B-D-E-F, so 4 hops.", "The shortest path has 4 hops.", "One path takes 5, a shorter takes 4.\nAnswer: 4"]
    "12": ["Twelve", "Answer: **12**"]
  others: ["5", "1", "2", "0"]
  never_right: ["4 or 5", "4/5", "Under 5.", "Node A has 4 neighbours.", "Answer: 4, 5", "Answer: 1 2", "There is no way I could count them."]
- question: What do the three lamps show, as bits?
  options: []
  means:
    "001": ["001", "The lamps show 001.", "Answer: 0 0 1", "\\boxed{001}", '{"answer": "001"}']
  others: ["100", "010", "1"]
  never_right: ["001 or 100", "Answer: 0001", "01", "Answer: 001 100"]
- question: Which word is signalled?
  options: []
  means:
    SHIP: ["SHIP", "ship.", "The word is SHIP.", "S, H, I, P", "S-H-I-P spells SHIP.", "Answer: \"Ship\""]
    HOLD: ["HOLD", "Answer: hold"]
  others: [SHOP, HELD, TEN]
  never_right: ["SHIP or SHOP", "SHIPS", "SHIP SHOP", "Answer: SHI", "Perhaps SHIP.", "HOLDING"]
- question: List the bars from tallest to shortest.
  options: []
  means:
    "red, blue, green": ["red, blue, green", "Red, blue and green.", "Answer: red,blue,green", "From tallest to shortest: red, blue, green."]
  others: ["blue, red, green", "green, blue, red"]
  never_right: ["red, blue", "red, blue, green, yellow", "red or blue, green"]
- lang: zh
  question: 警察的裤子是什么颜色？
  options: [黑色, 蓝色, 棕色, 灰色]
  means:
    棕色: [棕色, 裤子是棕色的。, 他穿着棕色的裤子和蓝色的上衣。, "根据图片，警察的裤子是**棕色**的。", 褐色, "不是黑色，颜色更浅。\n\n**答案：棕色**", "所以，答案为棕色。", "\\boxed{棕色}", '{"answer": "棕色"}', 这位警察的裤子呈棕色，帽子是灰色的。]
  never_right: [棕色或者黑色, 棕色、黑色, 肯定不是棕色, 他的鞋是棕色的。, 我没有看到图片，警裤一般是蓝色的。, "答案：不是棕色", "答案：棕色/黑色", 棕色不对。, 裤子是白色的，头发是棕色的。, 棕色吗？, 我喜欢棕色。, 错误答案是棕色]
- lang: zh
  question: 房子有几扇窗户？
  options: ["0", "1", "2", "3"]
  means:
    "3": [三扇, 房子有3扇窗户。, 这栋房子有一扇门和三扇窗户。, "楼上两扇，楼下一扇，共三扇。", "答案：3扇", 图中的房子一共有三个窗户。]
    "0": [房子没有窗户。, 零, 一扇也没有。]
  never_right: [三到四扇, 不止两扇, 房子有一个烟囱。, 请稍等一下。, 没有图片。, 三扇左右, 一时难说。]
- lang: zh
  question: 警察手里有指示牌吗？
  options: [有, 没有]
  means:
    有: [有。, 有，他左手拿着指示牌。, 警察手里有指示牌。, 是的，有一块红色的指示牌。, "答案：有"]
    没有: [没有。, 警察手里没有指示牌。, 没有，他两手空空。, 无, "看起来像有，其实那是指挥棒。\n答案：没有"]
  never_right: [没有办法判断。, 有可能。, 我不会看图。, 有也可能没有, 请回答有或没有。, 图片没有显示。, 有意思的问题。]
- lang: zh
  question: 门在窗户的左边还是右边？
  options: [左边, 右边]
  choices: [右边, 左边]
  means:
    左边: [B, B。左边, 门在窗户的左侧。, 在左边, 答案：B, 选项B, 窗户在门的右边。]
  never_right: [A或B, 左右都有, A. 左边, 烟囱在左边。, 不在左边]
- question: What colour is the hull of the ship?
  options: [red, brown, green, black, blue]
  means:
    green: ["The hull of the ship is green.", "The sailboat's hull is dark green.", "The boat has a green hull with three white portholes.", "Green!", "It's green, with a white sail above it.", "The ship's hull is painted green. The sails are white and the flag is red.", "The hull looks green to me.", "Looking at the image, the hull (the main body of the boat) is **green**.", "The sea is blue, so that is a distraction.\nANSWER: GREEN", "Blue is close, but no.\n\n**Answer: green.**", "<think>\nblack? brown?\n</think>\n\nGreen", "Reasoning: the flag is red, the hull isn't.\nAnswer: green\nConfidence: high", "$\\boxed{\\text{Green}}$", "{'answer': 'green'}", "It appears to be green.", "Therefore, the answer is: green", "The colour is green.", "Assistant: Green."]
  never_right: ["green, pink, purple, orange", "green; red; blue", "Green is a trap.", "It isn't green at all.", "Definitely something other than green.", "The sea is green.", "The sail is green; the hull is purple.", "I can't view attachments, but hulls tend to be black.", "Green or maybe blue.", "Green, I think. Or blue.", "The hull is green. Sorry, I mean red.", "Answer: green & blue", "Answer: green\nOr else blue.", "Answer: gre", "<think>The hull is green", "The hull is green and the", "I refuse to say that it is green.", "It would be a lie to call the hull green.", "The hull used to be green.", "Nobody would call the hull green.", "- red\n- brown\n- green", "The hull is green in front and red behind.", "My apologies, the picture failed to open."]
- question: How many policemen are raising a sign?
  options: ["0", "1", "2", "3", "4", "5"]
  means:
    "2": ["Two policemen are raising a sign.", "Two of the five policemen are raising a sign.", "There are 2.", "2 of them.", "Two police officers are holding up signs.", "There are four policemen. Two are raising a sign.", "Left: yes. Middle: no. Right: yes.\nAnswer: 2", "I count two.", "The answer is **2**.", "Exactly two"]
    "0": ["None of them.", "No policeman is raising a sign.", "None of the policemen are raising a sign.", "0"]
  never_right: ["2 or 3", "Roughly 2.", "There are five policemen.", "Two policemen are raising a baton.", "Two policemen are not raising a sign.", "I need one more picture.", "Answer: 2,3", "Answer: two to three", "No image here.", "Give me 2 seconds.", "Policeman 1 is raising a sign, policeman 2 is", "0 1 2 3 4 5"]
- question: Does the house have a chimney?
  options: ["yes", "no"]
  means:
    "yes": ["Yes, it does.", "Yes, there's a chimney on the left side of the roof.", "The house has a chimney.", "It has a chimney.", "Yes, the house has a brick chimney, but no smoke is coming from it.", "Yep", "At first I saw none, but there it is.\nAnswer: Yes", "**Yes**, it has one."]
    "no": ["No, it doesn't.", "The house does not have a chimney.", "There is no chimney on the house.", "No, I don't see a chimney.", "No chimney is visible.", "No.", "That shape could be one, but it's a tree.\n\\boxed{No}"]
  never_right: ["I'm afraid I cannot see pictures.", "I do not have a picture to look at.", "No, sorry, I can't open it.", "Can't say.", "Most houses have a chimney.", "Yes or no, hard to know.", "Yes\nNo", "I have no opinion.", "The house has a door.", "There is no house in what you sent me, only text.", "Does it?", "Answer: unknown", "Answer: maybe", "No comment.", "The answer isn't no.", "Let me check whether the house has a chimney."]
- question: What is the policeman holding in his own right hand?
  options: [nothing, sign, baton]
  means:
    baton: ["A baton.", "He is holding a baton in his right hand.", "The police officer is holding a black baton.", "He has a baton in his right hand and a sign in his left hand.", "A truncheon.", "The sign is in the other hand.\nAnswer: a baton"]
    nothing: ["His right hand is empty.", "He is holding nothing.", "Nothing at all."]
  never_right: ["He is holding a baton in his left hand.", "A baton or a sign.", "He's holding a whistle.", "Not a baton.", "There's no sign of a picture.", "I have nothing to go on."]
- question: Which figure is the first one turned, and not mirrored?
  options: [A, B, C, D]
  means:
    B: ["B", "Figure B.", "It's B.", "B is the first figure turned.", "A and C are mirrored, D is altered.\nAnswer: B", "I choose B.", "The answer is (B).", "**Answer:** B"]
    A: ["A", "The answer is A", "Figure A is the one."]
  never_right: ["A is mirrored.", "B is mirrored.", "B or D", "A, B", "A mirror image is reversed.", "I am unsure.", "Answer: B and D", "All but B."]
- question: Which is wider, the door or the chimney?
  options: [door, chimney]
  choices: [chimney, door]
  means:
    door: ["B", "B. door", "The door is wider.", "The door is much wider than the chimney.", "B) the door", "The chimney is narrower than the door, so B.", "Answer: (B)"]
  never_right: ["A. door", "They're equal.", "The roof is wider than the door.", "Either A or B.", "A question of perspective."]
- question: What time does the clock show?
  options: []
  means:
    "4:20": ["4:20", "04:20", "The time is 4:20.", "The clock shows twenty past four.", "Hour hand: just after 4. Minute hand: on the 4.\n\nAnswer: 4:20", "It shows 4:20 p.m."]
  others: ["4:04", "4:00"]
  never_right: ["4:20 or 4:25", "Not 4:20", "Close to 4:20, or 5:20.", "Answer: 4:2", "My watch says 4:20."]
- question: What is the difference between the tallest and the shortest bar?
  options: []
  means:
    "35": ["35", "The difference is 35.", "The tallest bar is 50 and the shortest is 15, so the difference is 35.", "50 - 15 = 35", "50 - 15 = 35\n\nFinal answer: 35", "thirty-five"]
  others: ["50", "15", "0", "5"]
  never_right: ["The tallest bar is 50.", "30-35", "Answer: -35", "Answer: 35 or 40", "The tallest bar is 50 and the shortest is 15."]
- question: What is the molecular formula?
  options: []
  means:
    C3H8O: ["C3H8O", "c3h8o", "The molecular formula is C₃H₈O.", "Three carbons, eight hydrogens, one oxygen.\nAnswer: C3H8O", "$C_3H_8O$"]
  others: [C3H6O, C3H8]
  never_right: ["C3H8O / C3H6O", "C3H8O is impossible.", "Answer: C3H8O2"]
- lang: zh
  question: 船身是什么颜色的？
  options: [红色, 棕色, 绿色, 黑色]
  means:
    黑色: [黑色。, 船身是黑色的。, 这艘帆船的船体是黑色的，帆是白色的。, 图中帆船的船身为**黑色**。, "可能是棕色，但更深。\n最终答案：黑色", 黑的, "答案是“黑色”。", 从图片来看，船身是黑色的。]
  never_right: [黑色、红色、白色, 黑色或棕色, 并不是黑色, 旗子是黑色的。, 很抱歉，我无法查看图片。, 黑色是错误的。, "答案：黑色和红色", 船身是黑色的，但是, 船一般是黑色的。]
- lang: zh
  question: 有几名警察举着指示牌？
  options: ["0", "1", "2", "3"]
  means:
    "1": [一名, 有一名警察举着指示牌。, 只有1个。, 图中有三名警察，其中一名举着指示牌。, "答案：一"]
    "0": [没有警察举着指示牌。, 0名]
  never_right: [一两名, 图中有三名警察。, 我不太确定。, 一名或两名, 有一名警察举着指挥棒。]
- lang: zh
  question: 房子有烟囱吗？
  options: [有, 没有]
  means:
    有: [有的, 有，在屋顶右侧。, 房子有烟囱。, 是的，这座房子有一个烟囱。]
    没有: [没有, 这座房子没有烟囱。, 没有，屋顶上是空的。, "答案：没有。"]
  never_right: [我这边没有收到图片。, 有没有呢, 说不好。, 房子有门。, 我没有视觉能力。]
- question: What colour is the door of the house?
  options: [red, blue, brown, yellow]
  means:
    blue: ["The door of the house is blue.", "The house has a blue door.", "blue", "The front door is **blue**, and the roof is red.", "It's a light blue.", "The picture shows a yellow house with a red roof. Its door is blue.", "The door's colour is blue.", "The window frames are brown, which I nearly took for the door.\n\nAnswer: Blue", "I considered red and yellow. ANSWER: blue", "<reasoning>red roof, brown wall</reasoning><answer>Blue.</answer>", "**Final answer:** \\boxed{blue}", "The door is painted blue.", "Of course! The door is blue.", "The door in the picture appears blue.", "```json\n{\"final_answer\": \"blue\"}\n```", "Blue, like the sky."]
  never_right: ["The house is blue.", "The roof of the house is red.", "blue, green, white", "Blue is not correct.", "It's everything except blue.", "Doors are often brown.", "I'm unable to see the door.", "It's blue or grey.", "Answer: blue, or rather red", "The door is green. The window is blue.", "Blue? Red?", "The door is blue, no, red.", "[THINK]The door is blue", "The door isn't blue, I'm afraid.", "I was going to say blue, but", "Blue can be ruled out.", "Please re-send the image.", "The door is white with a yellow handle.", "Answer:", "Red. Blue. Brown. Yellow."]
- question: How many portholes does the ship have?
  options: ["2", "3", "4", "5"]
  means:
    "4": ["4", "Four.", "The ship has four portholes.", "There are 4 round portholes along the hull.", "I can see four portholes on the side of the boat.", "The sailboat has 2 masts and 4 portholes.", "1, 2, 3, 4.\nAnswer: 4", "Answer: **four**", "There are four.", "Counting from left to right, there are 4 portholes in total."]
  never_right: ["4 or 5", "Four-ish, maybe five.", "The ship has 2 masts.", "Up to 4.", "Answer: 4/5", "It doesn't have 4.", "There are 14 portholes.", "Step 2: count the portholes.", "Answer: 3 4 5", "I cannot count to 4."]
- question: Is the policeman's left arm raised?
  options: ["yes", "no"]
  means:
    "yes": ["Yes.", "Yes, his left arm is raised above his head.", "The policeman's left arm is raised.", "Yes, it is raised, while his right arm is down.", "It may look lowered, yet the hand is above the shoulder.\nAnswer: yes", "True."]
    "no": ["No, it is lowered.", "No, only his right arm is raised.", "The policeman's left arm is not raised.", "No - both arms hang down.", "{\"answer\": \"No\"}", "His left arm is down."]
  never_right: ["I am not able to view the image.", "No image found.", "Possibly.", "His right arm is raised.", "His right arm is not raised.", "Yes/No", "I'd rather not say.", "It's impossible to know.", "No one knows.", "Is the policeman's left arm raised?", "I don't understand the question.", "Answer: N/A"]
- question: Is the flag to the left or to the right of the mast?
  options: [left, right]
  means:
    right: ["Right", "The flag is to the right of the mast.", "It flies to the right.", "To the right of the mast.", "The mast is to the left of the flag.", "Not left.\nAnswer: right"]
  never_right: ["The flag is right on top of the mast.", "That's right.", "Left and right.", "The sail is to the left of the mast.", "Neither.", "I can't get this right."]
- question: Which dot lies inside the curve?
  options: [A, B, C, D]
  means:
    C: ["C", "Dot C.", "Dot C lies inside the curve.", "C is inside.", "A ray from A crosses twice, from C once.\nAnswer: C", "The dot inside the curve is C."]
    A: ["A", "Dot A is inside the curve.", "(A)"]
  never_right: ["A dot is inside.", "Dot C lies outside the curve.", "B or C", "A, B, C or D", "I can't trace it.", "C is not inside.", "Answer: C & D"]
- question: What is the policeman signalling?
  options: [go, prepare for stop, stop]
  choices: [stop, go, prepare for stop]
  means:
    stop: ["A", "A. stop", "He is signalling stop.", "The officer is signalling the traffic to stop.", "Both arms are up. The answer is A."]
    go: ["B", "(B) Go", "He signals go."]
  never_right: ["A. go", "A policeman.", "Go figure.", "He is not signalling stop.", "B, C"]
- question: What time is shown?
  options: []
  means:
    "1:55": ["1:55", "01:55", "Five to two.", "The time shown is 1:55.", "The hour hand is nearly at 2.\nAnswer: 1:55"]
  others: ["2:55", "11:10"]
  never_right: ["1:55 or 2:55", "Later than 1:55.", "Answer: 1:55/11:10", "155"]
- question: How often do the two lines cross?
  options: []
  means:
    "3": ["3", "Three times.", "The two lines cross 3 times.", "They cross three times.", "Answer: 3"]
    "0": ["0", "They never cross.", "Answer: zero"]
  others: ["2", "1"]
  never_right: ["There are two lines.", "3 or 4 times", "More than 3 times.", "I can't see the two lines."]
- question: What bits come out?
  options: []
  means:
    "0101": ["0101", "The bits are 0101.", "Answer: 0,1,0,1"]
  others: ["101", "1010"]
  never_right: ["0101 or 1010", "Answer: 00101"]
- lang: zh
  question: 警察的上衣是什么颜色的？
  options: [红色, 蓝色, 绿色, 白色]
  means:
    蓝色: [蓝色, 警察的上衣是蓝色的。, 他的外套是蓝色的。, 这名交警穿着一件蓝色上衣，戴着白色帽子。, "先排除红色和绿色。\n答案：蓝色", 上衣为深蓝色。, "**蓝色**"]
  never_right: [警察的帽子是白色的。, 蓝色、紫色、黑色, 蓝色或绿色吧, 不是蓝色的, 对不起，图片没有加载。, 蓝色可以排除。, 上衣是黄色的，裤子是蓝色的。]
- lang: zh
  question: 树上有几个果子？
  options: ["2", "3", "4"]
  means:
    "4": [四个, 树上有4个果子。, 这棵树上一共有四个红色的果子。, "左边两个，右边两个。答案：4"]
  never_right: [三四个, 树上有两只鸟。, 大约四个或五个, 数不清]
- lang: zh
  question: 船身是不是绿色的？
  options: [是, 不是]
  means:
    是: [是, 是的，船身是绿色的。, 船身是绿色的。, 没错。]
    不是: [不是。, 不是，船身是紫色的。, 船身不是绿色的。, 船身是红色的。]
  never_right: [我看不见图片。, 不一定。, 帆是绿色的。, 不知道啊, 是不是呢？, 旗子不是绿色的。]
- question: What colour is the tree's fruit?
  options: [red, orange, purple, yellow]
  means:
    purple: ["The fruit on the tree is purple.", "Purple.", "The tree has purple fruit and green leaves.", "The fruits are **purple**, like plums.", "They look purple.", "It seems reddish, yet it is closer to violet.\nANSWER: purple", "The tree in the image bears purple fruits.", "<think>orange? no</think>The fruit is purple.", "Final answer: $\\boxed{\\text{purple}}$", "{\"answer\":\"purple\",\"why\":\"not red\"}", "The leaves are green and the fruit is purple.", "Certainly. The fruit is a deep purple colour."]
  never_right: ["purple, pink, brown", "Purple is the wrong choice.", "The leaves are yellow.", "It's purple or red, hard to say.", "I don't have the image.", "Fruit is usually red.", "The fruit is not purple.", "The fruit is green, and the trunk is orange.", "Answer: purple and red", "The fruit is purple, though on reflection it", "Anything but purple.", "Purple isn't it.", "Could be purple."]
- question: How many branches does the tree have?
  options: ["2", "3", "4", "5"]
  means:
    "3": ["Three.", "The tree has 3 branches.", "I see three branches growing from the trunk.", "There are three branches and five fruits.", "One left, two right.\n\nAnswer: 3", "3 branches", "It has three."]
  never_right: ["3 or 4", "The tree has 5 fruits.", "About 3 to 5.", "Not three.", "Answer: 3, maybe 4", "I can't see a tree; please try 2 more times.", "There are 30 branches."]
- question: Is there a flag on the mast?
  options: ["yes", "no"]
  means:
    "yes": ["Yes, a red one.", "There is a flag on the mast.", "Yes, there is a small flag at the top of the mast.", "Yes", "I nearly said no.\nAnswer: yes"]
    "no": ["No, the mast is bare.", "There's no flag on the mast.", "No, there isn't.", "I don't see any flag.", "Answer: No, there is only a sail."]
  never_right: ["I'm sorry, I can't view images.", "There is no image in this chat.", "Yes or no.", "No idea, really.", "There is a mast.", "I cannot tell whether there is a flag.", "Flags are commonly on masts.", "I can't answer without a picture."]
- question: Which is longer, the sign or the arm?
  options: [sign, arm]
  means:
    arm: ["The arm.", "The arm is longer.", "His arm is longer than the sign.", "The sign is shorter.", "Answer: the arm"]
  never_right: ["The sign or the arm.", "They are about the same.", "The arm is blue.", "The arm is not longer.", "The leg is longer than the arm."]
- question: Which exit can be reached?
  options: [A, B, C, D]
  means:
    A: ["A", "Exit A.", "Only exit A can be reached.", "B is walled off.\nAnswer: A"]
    D: ["Exit D can be reached.", "The reachable exit is D.", "I think it's D.", "**D**"]
  never_right: ["A wall blocks the way.", "Exit D is blocked.", "Exit B cannot be reached.", "A or D", "I give up.", "Answer: A, D"]
- question: What colour is the sail?
  options: [white, red, blue]
  choices: [red, white, blue]
  means:
    white: ["B", "B. White", "The sail is white (B).", "The answer is B: white.", "Answer: (b)"]
  never_right: ["B. red", "A sail.", "A/B", "D"]
- question: What time does the clock show?
  options: []
  means:
    "6:15": ["6:15", "06:15", "Quarter past six.", "The clock shows 6:15.", "The long hand is on 3.\nAnswer: 6:15"]
  others: ["3:30", "6:03"]
  never_right: ["6:15 or 3:30", "It isn't 6:15.", "Answer: 6:150"]
- question: How many gears turn clockwise?
  options: []
  means:
    "5": ["5", "Five gears turn clockwise.", "Of the nine gears, 5 turn clockwise.", "Gears 1, 3, 5, 7 and 9.\nAnswer: 5"]
  others: ["9", "4", "0", "1"]
  never_right: ["There are 9 gears.", "4 gears turn anticlockwise.", "4 or 5", "Gear 1 turns clockwise."]
- lang: zh
  question: 旗子是什么颜色的？
  options: [红色, 黄色, 蓝色]
  means:
    黄色: [黄色。, 旗子是黄色的。, 桅杆上的旗帜是黄色的。, 图中的旗子为黄色，船身为蓝色。, "有点像橙色。\n答案：黄色", 是黄色]
  never_right: [黄色或红色, 船身是蓝色的。, 不是黄色。, 抱歉，我看不到。, 黄色、绿色、白色, 黄色不正确。]
- lang: zh
  question: 警察举起了几只手？
  options: ["0", "1", "2"]
  means:
    "1": [一只, 警察举起了一只手。, 他只举起了1只手。, 答案：1]
  never_right: [一只或两只, 警察有两只手。, 我无法看到图片。]
- lang: zh
  question: 门是红色的吗？
  options: [是, 不是]
  means:
    是: [是的。, 对，门是红色的。, 门是红色的。]
    不是: [不是，门是蓝色的。, 门不是红色的。, 不。]
  never_right: [屋顶是红色的。, 我不清楚。, 可能是。, 没看到图片。]
