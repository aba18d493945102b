format: 1
name: plain-voice
version: 1.0.0
home: writer

roles:
  writer: {mode: write, output: rewritten.md}
  checker: {mode: check}

budgets:
  skill_characters: 6000

# A checker takes each standing finding's weight from 100. A P0 fails whatever the score.
rubric:
  weights: {P0: 40, P1: 10, P2: 3, error: 10, warning: 1}
  pass_mark: 80

# For reports on Chinese pages: a card's title, or a rule's trouble and, after "；", its fix.
translations:
  zh:
    no-absolutes: "“{match}”是没有限度的承诺；写明产品在什么条件下做到什么"
    no-rank-claims: "“{match}”把产品排在所有同类之前；去掉排名，保留事实"
    bare-superlative: "“{match}”没有说明和谁比；给出测量结果，或者删去"
    internal-figure: "“{match}”像是内部经营数据；删去整句"
    business-figure: "“{match}”是经营数据；如果是本公司的，请删去"
    internal-marker: "“{match}”标记的内容本不该公开；核实它涉及哪些文字"
    image-privacy: "这些图片是否露出姓名、人脸或账号等个人信息？{match}；遮住这些信息，或者换一张图"
    no-new-facts: "原文中没有“{match}”；即使属实也请删去，或恢复原文的说法"
    keep-images: "丢失了图片 {match}；放回原来的位置"
    keep-code: "代码“{match}”丢失或被改动；照原文逐字恢复"
    keep-links: "丢失了指向 {match} 的链接；除非是网页残留，否则请补回"
    keep-front-matter: "页首元数据中的“{match}”丢失或被改动；照原文恢复"
    keep-includes: "构建页面所需的“{match}”丢失或被改动；照原文恢复"
    keep-warnings: "丢失了警告的标记“{match}”；把它放回警告文字的外面"
    keep-components: "丢失了“{match}”；除非其中全是空话，否则请补回"
    keep-anchors: "指向“{match}”的链接已经失效；恢复锚点，或让链接指向新标题"
    keep-cells: "“{match}”所在的单元格变成了另一格的值；照原文恢复"
    keep-labels: "丢失了界面文字“{match}”；读者按原字查找，请照抄"
    keep-negations: "改写后的意思与“{match}”相反；恢复原文的说法"
    keep-length: "篇幅比原文长得多；删去空话和原文没有的内容"
    much-shorter: "篇幅比原文短得多；确认删去的只是空话，不要凑字数"
    wrong-term: "“{match}”是“{replacement}”的误写"
    standard-form: "“{match}”的规范写法是“{replacement}”"
    brand-spelling: "“{match}”的官方写法是“{replacement}”"
    heavy-slang: "“{match}”是营销套话；写明谁做什么"
    light-slang: "“{match}”常常是空话；除非它是准确的术语，否则换成日常用词"
    vague-praise: "“{match}”只是评价；给出事实依据，或者删去"
    everyday-praise: "“{match}”只是评价；给出事实依据，或者删去"
    stock-adjectives: "全文多处用“{match}”一类的词作评价；保留事实，删去评价"
    slang-cluster: "这一段由套话和赞美堆成；根据其中的事实重写"
    chatty-aside: "“{match}”是闲聊，而读者正在操作；删去"
    em-dash: "句子多靠破折号连接；改用句号、逗号或冒号"
    not-a-but-b: "这里先否定一件事再引出另一件；直接说后者"
    stacked-parallels: "“{match}”是排比口号；只保留陈述事实的部分"
    triplet: "“{match}”为了节奏连列三个优点；只保留本页能证明的"
    stock-signpost: "“{match}”拖延了正题；直接说要点"
    page-announcement: "“{match}”在介绍本页，而标题已经说过；直接进入主题"
    empty-conclusion: "“{match}”是没有新内容的结语；写完最后一个事实就结束"
    inflated-significance: "“{match}”只说某事重要；写明它做什么"
    vague-attribution: "“{match}”没有出处；注明来源，或删去这一说法"
    stacked-hedges: "“{match}”连用了两个表示不确定的词；保留一个"
    tacked-on-benefits: "许多句子以“{match}”这样的好处收尾；写到事实为止"
    long-sentence: "这句话有 {count} 个词，难以一次读懂；拆成几句"
    long-sentence-zh: "这句话有 {count} 个字，难以一次读懂；拆成几句"
    bold-lead-ins: "列表项接连以加粗标签开头；改写成普通句子或表格"
    bold-labels: "{count} 个段落以加粗标签开头，像一张表单；写成句子，或使用真正的标题"
    bare-outline: "{count} 个标题下只有几条要点，像幻灯片；合并后写成句子"
    bold-statements: "加粗太多，反而没有重点；只给读者不能错过的那一处加粗"
    emoji-headings: "标题带有装饰性的表情符号；删去，只留文字"
    emoji-bullets: "{count} 行或单元格以表情符号或对勾开头；删去，有含义的改用文字"
    section-dividers: "{count} 条分隔线紧挨着标题；删去分隔线"
    arrow-shorthand: "{count} 处用箭头或加号代替文字；写明两边的关系"
    echoed-headings: "{count} 个小节的首句重复了标题；删去，或补充新内容"
    stock-sections: "“{match}”等 {count} 个小节放在任何页面都成立；删去与本产品无关的内容"
    bullet-fragments: "本页大多是只有几个词的要点；用句子写明它们的联系"
    stock-advice: "“{match}”等 {count} 条建议适用于任何产品；写明这里具体该看什么，或者删去"
    half-width-punctuation: "{count} 处中文后面用了半角冒号；改为全角冒号"
    scrape-residue: "“{match}”是网页上的残留文字；删去"
    chat-residue: "“{match}”是聊天助手的话；删去"
    chat-manner: "“{match}”是聊天中回答别人的口吻；改为直接陈述"
    work-log: "“{match}”说的是作者的工作或愿望；只写产品的现状"
    placeholder: "“{match}”是没有填写的占位符；补上内容，或者删去"
    dangling-teaser: "这里预告的内容在页面上没有出现；补上内容，或删去预告"
    empty-skeleton: "这个标题下没有内容；补上正文，或删去标题"
    VC-01: "新增了原文没有的内容"
    VC-02: "杜撰功能名称"
    VC-03: "夸大程度"
    VC-04: "遗漏条件"
    VC-05: "因果不成立"
    VC-06: "内部经营数据"
    VC-07: "绝对化承诺或排名"
    VC-08: "行业黑话"
    VC-09: "没有依据的赞美"
    VC-10: "语气不当"
    VC-11: "多余的比喻"
    VC-12: "刻意的修辞"
    VC-13: "残留文字"
    VC-14: "用词错误或不统一"
    VC-15: "为装饰而排版"
    VC-16: "空话"
