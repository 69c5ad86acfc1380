--- What a test does to the editor, and how it waits for the outcome.
local M = {}

local TIMEOUT_MS = 20000

---@type string[] what vim.notify was given
M.messages = {}

--- Installs the plugin as a user would, and enters a copy of editors/testdata.
---@param plugin string
function M.set_up(plugin)
  local fixture, root = vim.fs.joinpath(vim.fs.dirname(plugin), 'testdata'), vim.fn.tempname()
  vim.fn.mkdir(root .. '/.git', 'p')
  vim.fn.chdir(root)
  for name, kind in vim.fs.dir(fixture, { depth = math.huge }) do
    if kind == 'file' then
      M.write(name, vim.fn.readfile(vim.fs.joinpath(fixture, name)))
    end
  end
  M.stand_in(vim, 'notify', function(message)
    table.insert(M.messages, message)
  end)
  vim.o.verbose = 0 -- nvim -l raises it, which makes errors of what a user never sees
  vim.opt.runtimepath:prepend(plugin)
  vim.cmd.runtime('plugin/declog.lua')
  vim.lsp.enable('declog')
end

---@param owner table
---@param name string
---@param replacement function
function M.stand_in(owner, name, replacement)
  owner[name] = replacement
end

---@param path string
---@param lines string[]
function M.write(path, lines)
  vim.fn.mkdir(vim.fs.dirname(path), 'p')
  vim.fn.writefile(lines, path)
end

---@param want any
---@param got any
function M.equal(want, got)
  assert(vim.deep_equal(want, got), ('want %s\ngot  %s'):format(vim.inspect(want), vim.inspect(got)))
end

--- Returns the first truthy result of `probe`.
---@param what string
---@param probe fun(): any
---@return any
function M.await(what, probe)
  local result
  local arrived = vim.wait(TIMEOUT_MS, function()
    result = probe()
    return result and true or false
  end, 10)
  if not arrived then
    error(('timed out waiting for %s\nmessages: %s\nbuffer:\n%s'):format(what, vim.inspect(M.messages), M.text()), 2)
  end
  return result
end

--- Opens a file, and waits for declog to serve it.
---@param path string
---@return vim.lsp.Client
function M.open(path)
  vim.cmd.edit(path)
  return M.await('declog to attach', function()
    local client = vim.lsp.get_clients({ name = 'declog', bufnr = 0 })[1]
    -- Rename is registered a moment after the server starts.
    return client and (vim.bo.filetype ~= 'markdown' or client:supports_method('textDocument/rename', 0)) and client
  end)
end

---@param buffer? integer|string a number or a path; by default, the current one
---@return string
function M.text(buffer)
  local bufnr = type(buffer) == 'string' and vim.fn.bufadd(buffer) or buffer or 0
  return table.concat(vim.api.nvim_buf_get_lines(bufnr --[[@as integer]], 0, -1, true), '\n')
end

---@param text string
---@param buffer? integer|string
function M.await_text(text, buffer)
  M.await(text, function()
    return M.text(buffer):find(text, 1, true)
  end)
end

---@param line string
function M.await_cursor_on(line)
  M.await('the cursor on ' .. line, function()
    return vim.api.nvim_get_current_line() == line
  end)
end

---@param text string
function M.await_message(text)
  M.await('a message with ' .. text, function()
    return table.concat(M.messages, '\n'):find(text, 1, true)
  end)
end

--- Puts the cursor on the first occurrence of a text.
---@param text string
function M.go_to(text)
  vim.api.nvim_win_set_cursor(0, { 1, 0 })
  assert(vim.fn.search('\\V' .. text, 'c') > 0, text .. ' is not in the buffer')
end

---@param keys string
function M.press(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), 'mtx', false)
end

---@param rule string
---@return vim.Diagnostic?
function M.diagnostic(rule)
  return vim.iter(vim.diagnostic.get(0)):find(function(diagnostic)
    return diagnostic.source == 'declog' and diagnostic.code == rule
  end)
end

---@param rule string
---@return vim.Diagnostic
function M.await_diagnostic(rule)
  return M.await(rule, function()
    return M.diagnostic(rule)
  end)
end

---@param rule string
function M.await_no_diagnostic(rule)
  M.await(rule .. ' to clear', function()
    return not M.diagnostic(rule)
  end)
end

--- Makes vim.ui.select choose the first item whose label has a text.
---@param text string
function M.will_pick(text)
  M.stand_in(vim.ui, 'select', function(items, options, on_choice)
    local labels = vim.tbl_map(options.format_item or tostring, items)
    for i, label in ipairs(labels) do
      if label:find(text, 1, true) then
        return on_choice(items[i], i)
      end
    end
    vim.notify(('%s is not among %s'):format(text, vim.inspect(labels)))
  end)
end

---@param answer string
function M.will_answer(answer)
  M.stand_in(vim.ui, 'input', function(_, on_confirm)
    on_confirm(answer)
  end)
end

---@return string[] the lines in the quickfix list, once there are any
function M.await_quickfix()
  return M.await('the quickfix list', function()
    local lines = vim.tbl_map(function(item)
      return item.text
    end, vim.fn.getqflist())
    table.sort(lines)
    return #lines > 0 and lines or nil
  end)
end

--- Asks for a hover, and returns its text.
---@return string
function M.hover()
  local bufnr = vim.api.nvim_get_current_buf()
  M.press('K')
  return M.text(vim.api.nvim_win_get_buf(M.await('a hover', function()
    return vim.b[bufnr].lsp_floating_preview
  end)))
end

return M
