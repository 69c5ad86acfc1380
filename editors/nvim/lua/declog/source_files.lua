--- Serves files other than markdown, without getting in the way of their own tools.
local server = require('declog.server')

local M = {}

--- Neovim cannot register most of these by language, and would take declog for a source file's
--- completer, outline or second formatter.
local MARKDOWN_ONLY = {
  ['textDocument/codeLens'] = true,
  ['textDocument/completion'] = true,
  ['textDocument/documentHighlight'] = true,
  ['textDocument/documentSymbol'] = true,
  ['textDocument/formatting'] = true,
  ['textDocument/inlayHint'] = true,
  ['textDocument/prepareTypeHierarchy'] = true,
  ['textDocument/rename'] = true,
}

---@type table<integer, boolean> by client
local has_log = {}

---@type table<integer, table<integer, fun()>> by client, then by buffer
local waiting = {}

--- Calls `attach` once the workspace is known to have a log. Attaching maps K and sets 'tagfunc',
--- which a project without a log has no reason to put up with.
---@param bufnr integer
---@param root string
---@param attach fun(root: string)
function M.when_served(bufnr, root, attach)
  local wanted = vim.tbl_get(server.config(), 'init_options', 'sourceFiles')
  local is_file = vim.bo[bufnr].buftype == '' and vim.uri_from_bufnr(bufnr):find('^file:///.')
  local client = wanted and is_file and server.start(root)
  if not client then
    return
  end
  if has_log[client.id] then
    return attach(root)
  end
  waiting[client.id] = waiting[client.id] or {}
  waiting[client.id][bufnr] = function()
    attach(root)
  end
end

---@param status { logs: integer }
---@param context lsp.HandlerContext
function M.on_status(_, status, context)
  local id = context.client_id
  has_log[id] = status.logs > 0
  if has_log[id] then
    for bufnr, attach in pairs(waiting[id] or {}) do
      if vim.api.nvim_buf_is_loaded(bufnr) then
        attach()
      end
    end
    waiting[id] = nil
  end
end

--- Makes a client deny, outside markdown, the methods that belong to the language's own server.
---@param client vim.lsp.Client
function M.narrow(client)
  local supports_method = client.supports_method
  ---@diagnostic disable-next-line: duplicate-set-field
  client.supports_method = function(...)
    -- Plugins still use the deprecated forms, without self and with { bufnr = … }.
    local method, where = select(... == client and 2 or 1, ...)
    local bufnr = type(where) == 'table' and where.bufnr or tonumber(where) or 0
    if method == 'textDocument/prepareRename' then
      -- 0.11 overlooks this in a rename registered by language, and would offer one word of a heading.
      return client:supports_method('textDocument/rename', bufnr)
    end
    if MARKDOWN_ONLY[method] and vim.api.nvim_buf_is_valid(bufnr) and vim.bo[bufnr].filetype ~= 'markdown' then
      return false
    end
    return supports_method(...)
  end
end

local HOVER_TIMEOUT_MS = 500

---@param client vim.lsp.Client
---@return boolean
local function has_hover(client)
  if client.name ~= 'declog' then
    return true
  end
  local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
  local response = client:request_sync('textDocument/hover', params, HOVER_TIMEOUT_MS, 0)
  return response ~= nil and response.result ~= nil
end

--- Neovim gives K to any server that attaches. In a source file, this leaves it
--- to the language's own server, or else to 'keywordprg', except on a record's id.
---@param bufnr integer
function M.share_k(_, bufnr)
  local is_default = vim.iter(vim.api.nvim_buf_get_keymap(bufnr, 'n')):any(function(map)
    return map.lhs == 'K' and map.desc == 'vim.lsp.buf.hover()'
  end)
  if
    vim.bo[bufnr].filetype == 'markdown'
    or not is_default
    or #vim.lsp.get_clients({ bufnr = bufnr, method = 'textDocument/hover' }) > 1
  then
    return
  end
  vim.keymap.set('n', 'K', function()
    if vim.iter(vim.lsp.get_clients({ bufnr = 0, method = 'textDocument/hover' })):any(has_hover) then
      vim.lsp.buf.hover()
    else
      vim.api.nvim_feedkeys((vim.v.count > 0 and vim.v.count or '') .. 'K', 'ni', false)
    end
  end, { buffer = bufnr, desc = "Hover, or else 'keywordprg'" })
end

return M
