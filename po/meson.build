i18n.gettext('flyball', preset: 'glib')
