--- :checkhealth declog
local M = {}

local TIMEOUT_MS = 5000

---@param program string
local function check_binary(program)
  if vim.fn.executable(program) == 0 then
    return vim.health.error(('`%s` was not found'):format(program), {
      "Run `go install ./cmd/declog` in a clone of declog, and put Go's bin folder on $PATH.",
      'Or name the binary: :help declog-config',
    })
  end
  local result = vim.system({ program, 'version' }, { text = true }):wait(TIMEOUT_MS)
  if result.code == 0 then
    vim.health.ok(('%s at %s'):format(vim.trim(result.stdout), vim.fn.exepath(program)))
  else
    vim.health.error(('`%s version` failed: %s'):format(program, result.stderr), 'Install declog again.')
  end
end

---@param client vim.lsp.Client
local function check_workspace(client)
  local root = client.root_dir or 'files outside a project'
  local params = { command = 'declog.logs', arguments = { vim.empty_dict() } }
  local reply = client:request_sync('workspace/executeCommand', params, TIMEOUT_MS)
  if not (reply and reply.result) then
    return vim.health.error(('the server for %s does not answer'):format(root), 'See ' .. vim.lsp.log.get_filename())
  end
  if #reply.result.logs == 0 then
    vim.health.info(('no log in %s; name one under `logs` in .declog.yaml, or run :Declog new'):format(root))
  end
  for _, log in ipairs(reply.result.logs) do
    vim.health.ok(('in %s, %s'):format(root, log))
  end
  for _, omission in ipairs(reply.result.leftOut) do
    vim.health.info('left out ' .. omission)
  end
end

function M.check()
  vim.health.start('Set-up')
  if vim.fn.has('nvim-0.11') == 0 then
    return vim.health.error('declog needs Neovim 0.11 or later')
  end
  local cmd = require('declog.server').config().cmd
  if type(cmd) == 'table' then
    check_binary(cmd[1])
  end
  -- vim.lsp.is_enabled came with 0.11.2.
  if vim.lsp.is_enabled and not vim.lsp.is_enabled('declog') then
    vim.health.warn('the server is not enabled', "Add vim.lsp.enable('declog') to init.lua.")
  end

  vim.health.start('Logs')
  local clients = vim.lsp.get_clients({ name = 'declog' })
  if #clients == 0 then
    vim.health.info('no server is running; open a markdown file to start one')
  end
  for _, client in ipairs(clients) do
    check_workspace(client)
  end
end

return M
