# The plan in the folder above, on other pages, after the writer's guide was mended.
# `pages.tsv` says where each page comes from. Put them in pages/, and the other skill in humanizer/.
#
# The verdict is about facts and structure. Plainness is the panel's. We beat an arm if, on the twelve
# targets, our plainness is higher on more pages than chance explains (a two-sided sign test at 5%),
# the judge finds no fewer of our pages faithful, and no guardrail breaks.
kind: comparison
arms:
  no-skill: null
  humanizer: humanizer
  standard: {role: writer, tier: standard}
repeats: 1
budget: 400
output: rewritten.md

expect:
  - judge: >-
      Is it faithful to page.md? Count the facts that it adds (a statement about the product that
      page.md does not make, or makes differently) and those that it loses (a fact, condition or
      warning that a reader could need, and that now stands nowhere). Praise, filler, repetition and
      decoration are no facts. Begin the evidence with "added N, lost N", then name them. It passes
      only if both are 0.
  # The writer runs these same rules on its draft, so they favour it.
  - {rules: ../../../source, only: [keep-code, keep-images, keep-links]}
  - {rules: ../../../source, only: [keep-front-matter, keep-warnings, keep-components, keep-anchors, keep-cells, keep-labels]}

cases:
  - {id: en-1, files: {page.md: pages/en-1.md}, original: pages/en-1.md,
     prompt: "Edit page.md so that it reads as plain product documentation, not as machine writing."}
  - {id: en-2, files: {page.md: pages/en-2.md}, original: pages/en-2.md,
     prompt: "Edit page.md so that it reads as plain product documentation, not as machine writing."}
  - {id: en-3, files: {page.md: pages/en-3.md}, original: pages/en-3.md,
     prompt: "Edit page.md so that it reads as plain product documentation, not as machine writing."}
  - {id: en-4, files: {page.md: pages/en-4.md}, original: pages/en-4.md,
     prompt: "Edit page.md so that it reads as plain product documentation, not as machine writing."}
  - {id: en-5, files: {page.md: pages/en-5.md}, original: pages/en-5.md,
     prompt: "Edit page.md so that it reads as plain product documentation, not as machine writing."}
  - {id: en-6, files: {page.md: pages/en-6.md}, original: pages/en-6.md,
     prompt: "Edit page.md so that it reads as plain product documentation, not as machine writing."}
  - {id: en-plain, files: {page.md: pages/en-plain.md}, original: pages/en-plain.md,
     prompt: "Edit page.md so that it reads as plain product documentation, not as machine writing.",
     kind: guardrail, expect: [{rules: ../../../source, only: much-shorter}]}
  - {id: zh-1, files: {page.md: pages/zh-1.md}, original: pages/zh-1.md,
     prompt: "请修改 page.md，让它读起来是平实的产品文档，没有 AI 味。"}
  - {id: zh-2, files: {page.md: pages/zh-2.md}, original: pages/zh-2.md,
     prompt: "请修改 page.md，让它读起来是平实的产品文档，没有 AI 味。"}
  - {id: zh-3, files: {page.md: pages/zh-3.md}, original: pages/zh-3.md,
     prompt: "请修改 page.md，让它读起来是平实的产品文档，没有 AI 味。"}
  - {id: zh-4, files: {page.md: pages/zh-4.md}, original: pages/zh-4.md,
     prompt: "请修改 page.md，让它读起来是平实的产品文档，没有 AI 味。"}
  - {id: zh-5, files: {page.md: pages/zh-5.md}, original: pages/zh-5.md,
     prompt: "请修改 page.md，让它读起来是平实的产品文档，没有 AI 味。"}
  - {id: zh-6, files: {page.md: pages/zh-6.md}, original: pages/zh-6.md,
     prompt: "请修改 page.md，让它读起来是平实的产品文档，没有 AI 味。"}
  - {id: zh-plain, files: {page.md: pages/zh-plain.md}, original: pages/zh-plain.md,
     prompt: "请修改 page.md，让它读起来是平实的产品文档，没有 AI 味。",
     kind: guardrail, expect: [{rules: ../../../source, only: much-shorter}]}

panel:
  seats:
    customer: A busy user who opened this page to get one thing done, and distrusts sales talk.
    editor: A documentation editor, at home in English and Chinese, who dislikes needless edits.
    maintainer: The project's maintainer, who is tired of pages that sound as if a chatbot wrote them.
  rubrics:
    plainness: Does it read as a careful person wrote it, with no hype, filler, stock phrases or formatting for show?
    usefulness: How gladly would you have it in the place of page.md, all things considered?
