--- Finds or starts the server of a workspace, and runs its commands.
local M = {}

local START_TIMEOUT_MS = 10000

---@param message string
---@param level? integer one of vim.log.levels
function M.notify(message, level)
  vim.notify('declog: ' .. message, level)
end

---@return vim.lsp.Config config lsp/declog.lua, under the user's settings
function M.config()
  return assert(vim.lsp.config.declog, 'lsp/declog.lua is not on the runtime path')
end

---@param source integer|string a buffer or a path
---@return string? root nil for a file that belongs to no project
function M.root(source)
  return vim.fs.root(source, { '.declog.yaml', '.git' })
end

--- Returns the client of a workspace, attached to no new buffer. It may not be initialized yet.
---@param root string
---@return vim.lsp.Client?
function M.start(root)
  local config = vim.deepcopy(M.config())
  config.root_dir = root
  if type(config.cmd) == 'table' and vim.fn.executable(config.cmd[1]) == 0 then
    return nil
  end
  local id = vim.lsp.start(config --[[@as vim.lsp.ClientConfig]], { attach = false })
  return id and vim.lsp.get_client_by_id(id)
end

--- Returns the client of the current buffer or, failing that, of the working directory.
---@return vim.lsp.Client?
function M.current()
  local cwd = vim.fn.getcwd()
  local client = vim.lsp.get_clients({ name = 'declog', bufnr = 0 })[1] or M.start(M.root(0) or M.root(cwd) or cwd)
  if client then
    vim.wait(START_TIMEOUT_MS, function()
      return client.initialized or client:is_stopped()
    end)
  end
  if not (client and client.initialized) then
    M.notify('the server did not start; run :checkhealth declog', vim.log.levels.ERROR)
    return nil
  end
  return client
end

--- Runs one of the server's commands, and shows the message of a failure.
---@param client vim.lsp.Client
---@param command string
---@param argument table
---@param on_result? fun(result: any)
---@param on_no_record? fun() for a command that found no record at the cursor
function M.execute(client, command, argument, on_result, on_no_record)
  -- An empty table would be encoded as an array.
  local params = { command = command, arguments = { next(argument) and argument or vim.empty_dict() } }
  client:request('workspace/executeCommand', params, function(err, result)
    if on_no_record and vim.tbl_get(err or {}, 'data', 'needs') == 'record' then
      on_no_record()
    elseif err then
      M.notify(err.message, vim.log.levels.ERROR)
    elseif on_result then
      on_result(result)
    end
  end)
end

--- Writes the buffers of a command's files. A change is whole only with all of them.
---@param result { files: string[] }
function M.save(result)
  for _, uri in ipairs(result.files) do
    local bufnr = vim.uri_to_bufnr(uri)
    if vim.bo[bufnr].modified then
      vim.api.nvim_buf_call(bufnr, function()
        vim.cmd('silent update ++p')
      end)
    end
  end
end

return M
