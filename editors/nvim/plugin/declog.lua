---@return string[]
local function names()
  local keys = vim.tbl_keys(require('declog.subcommands'))
  table.sort(keys)
  return keys
end

vim.api.nvim_create_user_command('Declog', function(call)
  local server = require('declog.server')
  local name, text = call.args:match('^(%S*)%s*(.-)%s*$')
  local subcommand = require('declog.subcommands')[name]
  if not subcommand then
    return server.notify(('%q is not one of %s'):format(name, table.concat(names(), ', ')), vim.log.levels.ERROR)
  end
  local client = server.current()
  if client then
    subcommand(client, text ~= '' and text or nil)
  end
end, {
  desc = 'Work with the decision log',
  nargs = '+',
  complete = function(lead, line)
    local past_name = line:match('Declog%s+%S+%s')
    return vim.tbl_filter(function(name)
      return not past_name and vim.startswith(name, lead)
    end, names())
  end,
})
