-- Edits the file that it is given as a user would, and writes what Neovim showed to seen.json.

local PATIENCE_MS = 60000

---@param what string
---@param is_done fun(): boolean
local function wait_for(what, is_done)
	assert(vim.wait(PATIENCE_MS, is_done, 10), "timed out waiting for " .. what)
end

---@return vim.Diagnostic?
local function dangling()
	return vim.iter(vim.diagnostic.get(0)):find(function(found)
		return found.code == "dangling-reference"
	end)
end

---@type { underlined: string?, completions: string[]?, definition: string? }
local seen = {}

vim.cmd.edit(arg[1])
wait_for("the server", function()
	return #vim.lsp.get_clients({ bufnr = 0, name = "spellwright" }) == 1
end)
local client = vim.lsp.get_clients({ bufnr = 0 })[1]

local line = vim.fn.search("^GET=rat")
vim.cmd("normal! C" .. "GET=é🐀 ra")
wait_for("a finding", function()
	return dangling() ~= nil
end)
local found = assert(dangling())
seen.underlined = vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})[1]

vim.o.virtualedit = "onemore"
vim.cmd("normal! $l")
local place = vim.lsp.util.make_position_params(0, client.offset_encoding)
local answer = assert(client:request_sync("textDocument/completion", place, PATIENCE_MS, 0))
seen.completions = vim.tbl_map(function(item)
	return item.label
end, answer.result.items)
vim.lsp.util.apply_text_edits(
	{ answer.result.items[1].textEdit },
	vim.api.nvim_get_current_buf(),
	client.offset_encoding
)
wait_for("the finding to go", function()
	return dangling() == nil
end)

vim.cmd("normal! $h")
vim.lsp.buf.definition()
wait_for("the jump", function()
	return vim.fn.line(".") ~= line
end)
seen.definition = vim.api.nvim_get_current_line()

vim.lsp.buf.rename("mouse")
wait_for("the rename", function()
	return vim.api.nvim_get_current_line() == "[mouse]"
end)
vim.cmd.wall()
vim.fn.writefile({ vim.json.encode(seen) }, "seen.json")
