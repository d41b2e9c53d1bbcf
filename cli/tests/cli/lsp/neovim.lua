-- What a user does in Neovim, through its own commands. neovim.rs checks the saved files.

local function wait(what, holds)
  assert(vim.wait(120000, holds, 10), "waited in vain for " .. what)
end

local function go_to(word)
  assert(vim.fn.search(word, "cw") > 0, word)
end

local function ask(method)
  local client = vim.lsp.get_clients({ bufnr = 0 })[1]
  local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
  return client:request_sync(method, params, 120000).result
end

local function codes(buffer)
  return table.concat(vim.tbl_map(function(it) return it.code end, vim.diagnostic.get(buffer)), " ")
end

vim.cmd("filetype plugin indent on")
vim.cmd.edit("pod.yaml")
local pod = vim.api.nvim_get_current_buf()
vim.cmd.edit("main.yaml")
local main = vim.api.nvim_get_current_buf()
wait("the problem", function() return codes(main) == "unknown-property" end)
local problem = vim.diagnostic.get(main)[1]
local marked = vim.api.nvim_buf_get_text(main, problem.lnum, problem.col, problem.end_lnum, problem.end_col, {})
assert(marked[1] == "prot", marked[1])

go_to("prot")
vim.lsp.buf.code_action({ apply = true, filter = function(it) return it.isPreferred end })
wait("the fix", function() return codes(main) == "" end)

go_to("my.Web")
assert(ask("textDocument/hover").contents.value:find("node type"))
vim.lsp.buf.definition()
wait("the definition", function() return vim.fn.expand("%:t") == "types.yaml" end)

go_to("integer")
vim.cmd("normal! ciwboolean")
wait("the importer's problem", function() return codes(main) == "wrong-value-type" end)
vim.cmd("normal! ciwinteger")
wait("it to go", function() return codes(main) == "" end)

go_to("port")
vim.lsp.buf.rename("socket")
wait("the rename", function() return vim.fn.search("socket", "nw") > 0 end)

vim.cmd.buffer(main)
vim.fn.append("$", { "    db:", "      type: DBMS", "      prop" })
vim.o.virtualedit = "onemore"
vim.fn.cursor(vim.fn.line("$"), 11)
local item = vim.iter(ask("textDocument/completion")):find(function(it) return it.label == "properties" end)
vim.fn.setline("$", "      ")
vim.fn.cursor(vim.fn.line("$"), 7)
vim.snippet.expand(item.textEdit.newText)
vim.fn.setline("$", vim.fn.getline("$") .. "port: 1")

assert(codes(pod) == "", codes(pod))
vim.cmd.wall()
