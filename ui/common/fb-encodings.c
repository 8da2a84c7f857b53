#include "ui/common/fb-encodings.h"

#include <glib/gi18n-lib.h>

static const struct
{
  const char *name, *label;
} encodings[] = {
  { "UTF-8", N_ ("UTF-8") },
  { "UTF-16", N_ ("UTF-16") },
  { "GB18030", N_ ("Chinese (GB18030)") },
  { "BIG5", N_ ("Chinese (Big5)") },
  { "WINDOWS-1252", N_ ("Western (Windows-1252)") },
  { "WINDOWS-1250", N_ ("Central European (Windows-1250)") },
  { "WINDOWS-1251", N_ ("Cyrillic (Windows-1251)") },
  { "CP932", N_ ("Japanese (Shift JIS)") },
  { "CP949", N_ ("Korean (Windows-949)") },
};

GListModel *
fb_encodings_list (void)
{
  GtkStringList *labels = gtk_string_list_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (encodings); i++)
    gtk_string_list_append (labels, _ (encodings[i].label));
  return G_LIST_MODEL (labels);
}

const char *
fb_encodings_get_name (guint index)
{
  return encodings[index < G_N_ELEMENTS (encodings) ? index : 0].name;
}
