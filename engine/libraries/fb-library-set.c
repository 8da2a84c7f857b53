#include "engine/libraries/fb-library-set.h"

#include "engine/algorithms/fb-registry.h"
#include "engine/libraries/fb-datasheet.h"
#include "engine/sdk/fb-words.h"

static void
library_free (gpointer data)
{
  FbLibrary *library = data;

  g_free (library->path);
  g_free (library->name);
  g_free (library->author);
  g_free (library->version);
  g_free (library->problem);
  g_ptr_array_unref (library->algorithms);
  g_free (library);
}

FbLibrarySet *
fb_library_set_new (guint generation)
{
  FbLibrarySet *self = g_new (FbLibrarySet, 1);

  *self = (FbLibrarySet){ generation, g_ptr_array_new_with_free_func (library_free), g_ptr_array_new () };
  return self;
}

void
fb_library_set_free (FbLibrarySet *self)
{
  g_ptr_array_unref (self->libraries);
  g_ptr_array_unref (self->algorithms);
  g_free (self);
}

void
fb_library_set_add (FbLibrarySet *self, const FbLibrary *copied)
{
  FbLibrary *library = g_memdup2 (copied, sizeof *copied);
  char **texts[] = { &library->path, &library->name, &library->author, &library->version, &library->problem };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    *texts[i] = g_utf8_make_valid (*texts[i] != NULL ? *texts[i] : "", -1);
  library->algorithms = g_ptr_array_new ();
  if (copied->algorithms != NULL)
    g_ptr_array_extend (library->algorithms, copied->algorithms, NULL, NULL);
  g_ptr_array_add (self->libraries, library);
}

/* After the last of its group, or else at the end. */
static void
offer (FbLibrarySet *self, const FbAlgorithm *algorithm)
{
  guint place = self->algorithms->len;

  while (place > 0 &&
         !g_str_equal (((const FbAlgorithm *) self->algorithms->pdata[place - 1])->group, algorithm->group))
    place--;
  g_ptr_array_insert (self->algorithms, place > 0 ? (int) place : -1, (gpointer) algorithm);
}

void
fb_library_set_finish (FbLibrarySet *self)
{
  for (int i = 0; i < fb_registry_count (); i++)
    g_ptr_array_add (self->algorithms, (gpointer) fb_registry_get (i));
  for (guint i = 0; i < self->libraries->len; i++)
    {
      const FbLibrary *library = self->libraries->pdata[i];

      for (guint a = 0; a < library->algorithms->len; a++)
        offer (self, library->algorithms->pdata[a]);
    }
}

static const FbAlgorithm *
find_in (const FbLibrary *library, const char *name)
{
  for (guint i = 0; i < library->algorithms->len; i++)
    if (fb_same_name (((const FbAlgorithm *) library->algorithms->pdata[i])->name, name))
      return library->algorithms->pdata[i];
  return NULL;
}

const FbLibrary *
fb_library_set_find_owner (const FbLibrarySet *self, const char *algorithm)
{
  for (guint i = 0; i < self->libraries->len; i++)
    if (find_in (self->libraries->pdata[i], algorithm) != NULL)
      return self->libraries->pdata[i];
  return NULL;
}

const FbAlgorithm *
fb_library_set_find (const FbLibrarySet *self, const char *algorithm)
{
  const FbAlgorithm *standard = fb_registry_find (algorithm);
  const FbLibrary *owner = standard == NULL ? fb_library_set_find_owner (self, algorithm) : NULL;

  return owner != NULL ? find_in (owner, algorithm) : standard;
}

GVariant *
fb_library_set_pack (const FbLibrarySet *self)
{
  GVariantBuilder packed = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE (FB_LIBRARY_SET_TYPE));

  for (guint i = 0; i < self->libraries->len; i++)
    {
      const FbLibrary *library = self->libraries->pdata[i];
      GVariantBuilder sheets = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(ss)"));

      for (guint a = 0; a < library->algorithms->len; a++)
        {
          const FbDatasheet *sheet = fb_datasheet_get (library->algorithms->pdata[a], NULL, 0);

          g_variant_builder_add (&sheets, "(ss)", sheet->name, sheet->text);
        }
      g_variant_builder_add (&packed, "(ssssusxa(ss))", library->path, library->name, library->author,
                             library->version, (guint) library->state, library->problem, library->loaded_us,
                             &sheets);
    }
  return g_variant_builder_end (&packed);
}

FbLibrarySet *
fb_library_set_unpack (GVariant *packed)
{
  FbLibrarySet *self = fb_library_set_new (0);

  for (gsize i = 0; i < g_variant_n_children (packed); i++)
    {
      g_autoptr (GVariant) child = g_variant_get_child_value (packed, i);
      g_autoptr (GPtrArray) algorithms = g_ptr_array_new ();
      g_autoptr (GVariantIter) sheets = NULL;
      FbLibrary library = { .algorithms = algorithms };
      const char *name, *text;
      guint state;

      g_variant_get (child, "(&s&s&s&su&sxa(ss))", &library.path, &library.name, &library.author,
                     &library.version, &state, &library.problem, &library.loaded_us, &sheets);
      library.state = MIN (state, FB_LIBRARY_FOREIGN);
      while (g_variant_iter_next (sheets, "(&s&s)", &name, &text))
        {
          const FbDatasheet *sheet = fb_datasheet_read (name, text, NULL);

          if (sheet != NULL)
            g_ptr_array_add (algorithms, (gpointer) fb_datasheet_get_algorithm (sheet));
        }
      fb_library_set_add (self, &library);
    }
  fb_library_set_finish (self);
  return self;
}
