# The globals that Neovim adds, for selene. lua-language-server checks their types.
globals:
  vim:
    any: true
