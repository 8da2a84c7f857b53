#include "engine/model/fb-properties.h"

#include "engine/model/fb-link-keys.h"

/* Where it is, or belongs. */
static int
find (const FbItem *self, const char *key, gboolean *is_there)
{
  int i = 0;

  while (i < self->n_properties && strcmp (self->properties[i].key, key) < 0)
    i++;
  *is_there = i < self->n_properties && g_str_equal (self->properties[i].key, key);
  return i;
}

const char *
fb_item_get_property (const FbItem *self, const char *key)
{
  gboolean is_there;
  int i = find (self, key, &is_there);

  return is_there ? self->properties[i].value : NULL;
}

void
fb_item_set_property (FbItem *self, const char *key, const char *value)
{
  FbItemProperty property = { g_intern_string (key), *value != '\0' ? g_strdup (value) : NULL };
  gboolean is_there;
  int i = find (self, key, &is_there);

  if (is_there)
    {
      g_free (self->properties[i].value);
      memmove (&self->properties[i], &self->properties[i + 1],
               sizeof property * (gsize) (--self->n_properties - i));
    }
  if (property.value == NULL)
    return;
  self->properties = g_renew (FbItemProperty, self->properties, self->n_properties + 1);
  memmove (&self->properties[i + 1], &self->properties[i],
           sizeof property * (gsize) (self->n_properties++ - i));
  self->properties[i] = property;
}

const char *
fb_get_mention (const char *value)
{
  return value != NULL && value[0] == '@' && value[1] != '@' ? value + 1 : NULL;
}

const FbItem *
fb_model_find_mentioned (const FbModel *self, const char *value)
{
  const char *tag = fb_get_mention (value);
  g_autofree char *name = tag != NULL ? g_strndup (tag, strcspn (tag, ".")) : NULL;

  return name != NULL ? fb_model_find (self, name) : NULL;
}

FbRef
fb_model_resolve_mention (const FbModel *self, const char *value)
{
  const FbItem *item = fb_model_find_mentioned (self, value);
  FbRef variable;

  if (item == NULL || item->scope == FB_SCOPE_MEMBER || !fb_model_resolve (self, value + 1, &variable, NULL))
    return (FbRef){ 0 };
  return variable;
}

const char *
fb_kind_get_word_key (FbItemKind kind)
{
  return kind == FB_ITEM_INSTRUMENT ? FB_TYPE_KEY
         : kind == FB_ITEM_ALARM    ? FB_TAG_KEY
         : kind == FB_ITEM_LINK     ? FB_LINK_KIND_KEY
                                    : NULL;
}
