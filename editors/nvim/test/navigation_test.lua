local editor = require('editor')

local REFERENCES_TO_D1 = {
  '- **Context:** D-1 lost jobs.',
  '- **Supersedes:** [D-1](#d-1-keep-jobs-in-a-spool-folder)',
}

return {
  ['definition jumps from Resolves to the question'] = function()
    editor.open('decisions/architecture.md')
    editor.go_to('Q-1')
    vim.lsp.buf.definition()
    editor.await_cursor_on('### Q-1: Where do jobs wait?')
  end,

  ['hover on a superseded record names what stands today'] = function()
    editor.open('decisions/architecture.md')
    editor.go_to('D-1]')
    local hover = editor.hover()
    assert(hover:find('Keep jobs in a spool folder', 1, true) and hover:find('D-2', 1, true), hover)
  end,

  ['references include links and unsaved bare ids'] = function()
    editor.open('decisions/questions.md')
    editor.press('Go- **Context:** D-1 lost jobs.<Esc>')
    editor.go_to('D-1')
    vim.lsp.buf.references({ includeDeclaration = false })
    editor.equal(REFERENCES_TO_D1, editor.await_quickfix())
  end,

  ['a code lens lists its locations'] = function()
    editor.write('decisions/README.md', { REFERENCES_TO_D1[1] })
    editor.open('decisions/architecture.md')
    editor.go_to('D-1: Keep')
    local has_enable = vim.fn.has('nvim-0.12') == 1
    vim.lsp.codelens[has_enable and 'enable' or 'refresh']()
    editor.await('code lenses', function()
      return #vim.lsp.codelens.get(has_enable and { bufnr = 0 } or 0 --[[@as any]]) > 0
    end)
    editor.will_pick('references')
    vim.lsp.codelens.run()
    editor.equal(REFERENCES_TO_D1, editor.await_quickfix())
  end,

  ['completion after Resolves offers only open questions'] = function()
    editor.open('decisions/architecture.md')
    local offered
    -- A script cannot wait in Insert mode, so the menu is caught on its way to the screen.
    editor.stand_in(vim.fn, 'complete', function(_, items)
      offered = items
    end)
    editor.stand_in(vim.api, 'nvim_get_mode', function()
      return { mode = 'i' }
    end)
    vim.o.virtualedit = 'onemore'
    editor.press('GO- **Resolves:** <Esc>$l')
    editor.equal('v:lua.vim.lsp.omnifunc', vim.bo.omnifunc)
    vim.lsp.omnifunc(1, 0)
    editor.await('completions', function()
      return offered
    end)
    editor.equal(1, #offered)
    assert(offered[1].abbr:find('Q-2', 1, true), vim.inspect(offered))
  end,

  ['renaming a heading rewrites the links to it'] = function()
    editor.open('decisions/architecture.md')
    editor.go_to('Keep jobs in SQLite')
    editor.stand_in(vim.ui, 'input', function(options, on_confirm)
      on_confirm((options.default:gsub('SQLite', 'one database')))
    end)
    editor.press('grn')
    editor.await_text('### D-2: Keep jobs in one database\n')
    editor.await_text('[D-2](#d-2-keep-jobs-in-one-database)')
    editor.await_text('[D-2](architecture.md#d-2-keep-jobs-in-one-database)', 'decisions/questions.md')
  end,
}
