#include "ui/operate/fb-picker.h"

GtkDropDown *
fb_add_picker (GtkWidget *box, const char *name, const char *any, GCallback changed, gpointer object)
{
  GtkWidget *picker = gtk_drop_down_new_from_strings ((const char *[]){ any, NULL });

  gtk_widget_set_name (picker, name);
  gtk_accessible_update_property (GTK_ACCESSIBLE (picker), GTK_ACCESSIBLE_PROPERTY_LABEL, any, -1);
  g_signal_connect_object (picker, "notify::selected", changed, object, G_CONNECT_SWAPPED);
  gtk_box_append (GTK_BOX (box), picker);
  return GTK_DROP_DOWN (picker);
}

static gboolean
is_same (const char *a, const char *b)
{
  g_autofree char *first = g_utf8_casefold (a, -1), *second = g_utf8_casefold (b, -1);

  return g_str_equal (first, second);
}

void
fb_picker_offer (GtkDropDown *picker, const char *value)
{
  GtkStringList *values = GTK_STRING_LIST (gtk_drop_down_get_model (picker));
  const char *known;

  for (guint i = 1; (known = gtk_string_list_get_string (values, i)); i++)
    if (g_str_equal (known, value) || is_same (known, value))
      return;
  gtk_string_list_append (values, value);
}

void
fb_picker_offer_systems (GtkDropDown *picker, const FbModel *model)
{
  g_autoptr (GHashTable) systems = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GList) sorted = NULL;

  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    if (item->system)
      g_hash_table_add (systems, item->system);
  sorted = g_list_sort (g_hash_table_get_keys (systems), (GCompareFunc) g_utf8_collate);
  for (GList *link = sorted; link; link = link->next)
    fb_picker_offer (picker, link->data);
}

const char *
fb_picker_get_value (GtkDropDown *picker)
{
  guint index = gtk_drop_down_get_selected (picker);

  return index > 0 ? gtk_string_list_get_string (GTK_STRING_LIST (gtk_drop_down_get_model (picker)), index)
                   : NULL;
}

gboolean
fb_picker_passes (GtkDropDown *picker, const char *value)
{
  return !fb_picker_get_value (picker) || (value && is_same (fb_picker_get_value (picker), value));
}

gboolean
fb_text_has (const char *text, const char *part)
{
  g_autofree char *whole = g_utf8_casefold (text ? text : "", -1), *folded = g_utf8_casefold (part, -1);

  return strstr (whole, folded) != NULL;
}
