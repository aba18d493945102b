format: 1
rules:
  house-gush:
    kind: wordlist
    level: error
    message: Avoid {match}
    ignore_case: false
    terms:
      - heavenly
    line_breaks: true
    through_markup: false
    mask:
      - (?s)<(tt|kbd|figure|noscript|iframe)(?:\s[^<>]*)?>(?:(?!<\1[\s>]).)*?</\1> # elements that Vale skips
      - (?<![\w-])[\w-]+ *<!--(?:(?!<!--|-->).)*-->[ \t]*\n?[ \t]*\w[\w-]* # words that Vale loses beside a comment
      - ^( *)(?:!!!|\?\?\?|===).*\n(?:\1 {4}[ \t]*\S.*\n)*(?P<mask>[ \t]*(?:\n(?:\1 {4}.*| {0,3}$))+) # indented text, which Vale takes for code
      - (@\w+) # TokenIgnores
# written by ledger, sha256 89e457fe6cac6879249be9fbe822246f72712fa6682746a751b4d7de182c44b4
