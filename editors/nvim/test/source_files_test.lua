local editor = require('editor')

return {
  ['drift shows in a Go file as it is typed'] = function()
    editor.open('store/store.go')
    editor.press('Goimport _ "github.com/lib/pq"<Esc>')
    local drift = editor.await_diagnostic('decision-drift')
    editor.equal(2, drift.lnum)
    assert(drift.message:find('D-2', 1, true), drift.message)
    editor.press('dd')
    editor.await_no_diagnostic('decision-drift')
  end,

  ['an id in a Go file has a hover and a definition'] = function()
    editor.open('store/store.go')
    editor.go_to('D-2')
    local hover = editor.hover()
    assert(hover:find('Keep jobs in SQLite', 1, true), hover)
    vim.lsp.buf.definition()
    editor.await_cursor_on('### D-2: Keep jobs in SQLite')
  end,

  ['K stays with keywordprg, away from ids'] = function()
    editor.open('store/store.go')
    vim.api.nvim_create_user_command('Manual', function(command)
      vim.notify('the manual of ' .. command.args)
    end, { nargs = 1 })
    vim.bo.keywordprg = ':Manual'
    editor.go_to('jobs')
    editor.press('K')
    editor.await_message('the manual of jobs')
  end,

  ['a Go file gets no second formatter, renamer or completer'] = function()
    editor.open('decisions/architecture.md')
    local markdown = vim.api.nvim_get_current_buf()
    editor.open('store/store.go')
    for _, name in ipairs({ 'formatting', 'rename', 'completion', 'documentSymbol' }) do
      local method = 'textDocument/' .. name
      editor.equal({ name, 1 }, { name, #vim.lsp.get_clients({ bufnr = markdown, method = method }) })
      editor.equal({ name, 0 }, { name, #vim.lsp.get_clients({ bufnr = 0, method = method }) })
    end
    editor.equal('', vim.bo.omnifunc)
  end,

  ['sourceFiles = false keeps declog to markdown'] = function()
    vim.lsp.config('declog', { init_options = { sourceFiles = false } })
    vim.cmd.edit('store/store.go')
    local go = vim.api.nvim_get_current_buf()
    local client = editor.open('decisions/architecture.md')
    editor.press('Go[Q-2](questions.md#q-2-old)<Esc>')
    editor.await_diagnostic('anchor-drift')
    editor.equal(false, vim.lsp.buf_is_attached(go, client.id))
  end,

  ['a Go file is left alone until the project has a log'] = function()
    vim.fn.delete('decisions', 'rf')
    vim.cmd.edit('store/store.go')
    local go = vim.api.nvim_get_current_buf()
    vim.cmd('Declog list')
    editor.await_message('there are no records here')
    editor.equal({}, vim.lsp.get_clients({ bufnr = go }))
    vim.cmd('Declog new Keep a log')
    editor.await_text('Keep a log')
    editor.await('declog to attach', function()
      return vim.lsp.get_clients({ bufnr = go })[1]
    end)
  end,
}
