--- The commands of code lenses and code actions that need the editor's help.
local server = require('declog.server')

---@param context lsp.HandlerContext
---@return vim.lsp.Client
local function client_of(context)
  return assert(vim.lsp.get_client_by_id(context.client_id))
end

---@param command lsp.Command
---@param context lsp.HandlerContext
local function show_locations(command, context)
  local encoding = client_of(context).offset_encoding
  local locations = command.arguments[3] --[[@as lsp.Location[] ]]
  if #locations == 1 then
    vim.lsp.util.show_document(locations[1], encoding, { focus = true })
  elseif #locations > 1 then
    vim.fn.setqflist({}, ' ', { title = command.title, items = vim.lsp.util.locations_to_items(locations, encoding) })
    vim.cmd('botright copen')
  end
end

---@param command lsp.Command
---@param context lsp.HandlerContext
local function apply(command, context)
  local action = command.arguments[1] --[[@as { uri: string, prompt: string? }]]
  ---@param answer string?
  local function run(answer)
    local argument = vim.tbl_extend('force', action, { answer = answer })
    server.execute(client_of(context), command.command, argument, function(result)
      -- As with any code action, a change within the open file is left for the user to save.
      if not vim.deep_equal(result.files, { action.uri }) then
        server.save(result)
      end
    end)
  end
  if not action.prompt then
    return run()
  end
  vim.ui.input({ prompt = action.prompt .. ': ' }, function(answer)
    if answer then
      run(answer)
    end
  end)
end

return { ['declog.showLocations'] = show_locations, ['declog.apply'] = apply }
