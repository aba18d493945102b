-- What an author does in the editor. Nothing is saved. Started by neovim.py.

local function expect(what, holds)
  if not vim.wait(60000, holds, 20) then
    local log = table.concat(vim.fn.readfile(vim.lsp.log.get_filename()), "\n")
    error(("FAILED: %s\n%s\n%s"):format(what, vim.inspect(vim.diagnostic.get(0)), log))
  end
  io.stdout:write("ok  ", what, "\n")
end

local function open(path)
  vim.cmd.edit(path)
  expect("attaches to " .. path, function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end)
end

local function shows(id)
  return function()
    return vim.iter(vim.diagnostic.get(0)):any(function(found) return found.code == id end)
  end
end

local function is_clean() return #vim.diagnostic.get(0) == 0 end

local function fix(kind, wanted)
  vim.lsp.buf.code_action({ apply = true, context = { only = { kind } } })
  expect(kind .. " writes " .. wanted, function() return vim.fn.getline(".") == wanted end)
  expect("the finding goes", is_clean)
end

open("skills/sow/SKILL.md")
vim.fn.setline(3, "description: Sow bed #4 and others. Use when planting.")
expect("a skill is linted as it is typed", shows("truncated-value"))
vim.fn.cursor(3, 1)
fix("quickfix", 'description: "Sow bed #4 and others. Use when planting."')

open("menu.md")
vim.fn.setline(1, "🌱 汤 bbq, and more bbq.")
expect("a page is checked as it is typed", shows("spelling"))
fix("source.fixAll", "🌱 汤 barbecue, and more barbecue.")

open("family/roles/writer/SKILL.md.j2")
vim.fn.append("$", '{{ rule("no-such-rule") }}')
expect("a template is linted as it is typed", shows("unknown-rule"))

open("family/ledger.yaml")
assert(vim.fn.search([[VC-\d]]) > 0)
vim.lsp.buf.definition()
expect("a card's id leads to the card", function()
  return vim.fn.expand("%:t") == "voice.md" and vim.fn.getline("."):find("VC-", 1, true) ~= nil
end)

open("ledger.toml")
vim.fn.append("$", "exlude = []")
expect("the project file is checked as it is typed", shows("schema"))
