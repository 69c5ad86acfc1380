--- Shows a report of the server in a split, and opens the places that it links to.
local M = {}

---@class declog.Report
---@field report string markdown
---@field root string the URI that its links start from

--- Returns the destination of the link under the cursor, or else of the line's first.
---@return string?
local function destination()
  local line, column = vim.api.nvim_get_current_line(), vim.fn.col('.')
  local first
  for target, after in line:gmatch('[^\\]%]%(([^%s()]+)%)()') do
    if
      column < after --[[@as integer]]
    then
      return target
    end
    first = first or target
  end
  return first
end

--- Opens a link's place in the window that the report was opened from.
---@param root string
local function open_place(root)
  local path, line = (destination() or ''):match('^([^#]*)#?L?(%d*)$')
  local file = vim.fs.joinpath(root, vim.uri_decode(path or ''))
  if vim.fn.filereadable(file) == 1 then
    vim.cmd.wincmd('p')
    local start = { line = (tonumber(line) or 1) - 1, character = 0 }
    vim.lsp.util.show_document({ uri = vim.uri_from_fname(file), range = { start = start, ['end'] = start } }, 'utf-8')
  end
end

---@param result declog.Report
function M.show(result)
  local bufnr = vim.api.nvim_create_buf(false, true)
  vim.api.nvim_buf_set_lines(bufnr, 0, -1, true, vim.split(result.report, '\n', { trimempty = true }))
  vim.bo[bufnr].bufhidden = 'wipe'
  vim.bo[bufnr].modifiable = false
  vim.bo[bufnr].modeline = false
  vim.api.nvim_open_win(bufnr, true, { split = 'below' })
  vim.bo[bufnr].filetype = 'markdown'
  vim.keymap.set('n', '<CR>', function()
    open_place(vim.uri_to_fname(result.root))
  end, { buffer = bufnr, desc = 'Open the place that this line links to' })
end

return M
