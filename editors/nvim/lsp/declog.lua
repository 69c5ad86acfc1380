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

  on_init = source_files.narrow,
  on_attach = source_files.share_k,
  handlers = { ['declog/status'] = source_files.on_status },
  commands = require('declog.client_commands'),
}
