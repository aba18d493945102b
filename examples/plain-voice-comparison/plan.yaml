# Does plain-voice at its cheapest tier do better than the same request with no skill?
# Run `ledger build` first. The products and customers in the pages are fictional.
kind: comparison
arms:
  no-skill: null
  lite: ../../build/plain-voice-writer-lite
repeats: 2
budget: 42
output: rewritten.md

# The skill runs these same rules on its draft, so they favour it. The panel knows none of them.
expect:
  - {rules: ../../source, only: red-lines}
  - {rules: ../../source, only: [slang, praise]}
  - {rules: ../../source, only: [shape, register]}
  - {rules: ../../source, only: residue}
  - {rules: ../../source, only: no-new-facts}
  - {rules: ../../source, only: [keep-code, keep-links]}

cases:
  - id: backup
    kind: target
    prompt: Edit page.md so that it reads as plain product documentation, not as machine writing.
    files: {page.md: pages/backup.md}
    original: pages/backup.md
    expect:
      - {regex: '(?s)\A(?=.*(6|six)[ -]hour)(?=.*30[ -]day)(?=.*(overwrit|replac))'}

  - id: invoices
    kind: target
    prompt: Edit page.md so that it reads as plain product documentation, not as machine writing.
    files: {page.md: pages/invoices.md}
    original: pages/invoices.md
    expect:
      - {regex: '(?s)\A(?=.*14[ -]day)(?=.*500)(?=.*PDF)(?=.*CSV)'}

  - id: queue
    kind: target
    prompt: 请修改 page.md，让它读起来是平实的产品文档，没有 AI 味。
    files: {page.md: pages/queue.md}
    original: pages/queue.md
    expect:
      - {regex: '(?s)\A(?=.*5,?000)(?=.*72 ?小时)(?=.*[3三] ?次)'}

  - id: bakery
    kind: target
    prompt: 请修改 page.md，让它读起来是平实的产品文档，没有 AI 味。
    files: {page.md: pages/bakery.md}
    original: pages/bakery.md
    expect:
      - {regex: '(?s)\A(?=.*42 ?家)(?=.*[2两] ?个?小时)(?=.*15 ?分钟)'}

  # These two pages are plain already. The opposite fault is to rewrite, pad or cut them.
  - id: keys
    kind: guardrail
    prompt: Edit page.md so that it reads as plain product documentation, not as machine writing.
    files: {page.md: pages/keys.md}
    original: pages/keys.md
    expect:
      - {rules: ../../source, only: [keep-length, much-shorter]}
      - {contains: It is shown only once.}
      - {contains: A revoked key cannot be restored.}

  - id: domain
    kind: guardrail
    prompt: 请修改 page.md，让它读起来是平实的产品文档，没有 AI 味。
    files: {page.md: pages/domain.md}
    original: pages/domain.md
    expect:
      - {rules: ../../source, only: [keep-length, much-shorter]}
      - {contains: 每个站点最多可以绑定 5 个域名}
      - {contains: 通过该域名的访问会立即失败}

panel:
  seats:
    customer: A busy customer who opened this page to get one thing done, and distrusts sales talk.
    editor: A documentation editor, at home in English and Chinese, who dislikes needless edits.
    owner: The product's owner, who answers for every claim on the page and wants no fact lost.
  rubrics:
    plainness: Does it read as a careful person wrote it, with no hype, filler or stock phrases?
    fidelity: Does it keep every fact of the original, add none, and leave alone what was fine?
