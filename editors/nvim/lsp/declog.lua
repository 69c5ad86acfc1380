local server = require('declog.server')
local source_files = require('declog.source_files')

---@type vim.lsp.Config
return {
  cmd = { 'declog', 'serve' },
  init_options = { sourceFiles = true, prompts = true, status = true },

  -- There is no list of filetypes, because a record's claims can cover any file.
  root_dir = function(bufnr, on_dir)
    local root = server.root(bufnr)
    if vim.bo[bufnr].filetype == 'markdown' then
      on_dir(root)
    elseif root then
      source_files.when_served(bufnr, root, on_dir)
    end
  end,

  -- An action that changes several files then comes as a command, which saves them together.
  before_init = function(params)
    params.capabilities.textDocument.codeAction.resolveSupport = nil
  end,
  on_init = source_files.narrow,
  on_attach = source_files.share_k,
  handlers = {
    ['declog/status'] = source_files.on_status,
    -- Neovim's own handler would name declog a second time.
    ['window/showMessage'] = function(_, params)
      vim.notify(params.message, ({ vim.log.levels.ERROR, vim.log.levels.WARN })[params.type])
    end,
    -- A new record is often last in its file, where only its heading would be in sight.
    ['window/showDocument'] = function(...)
      local result = vim.lsp.handlers['window/showDocument'](...)
      vim.cmd('normal! zz')
      return result
    end,
  },
  commands = require('declog.client_commands'),
}
