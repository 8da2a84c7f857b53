#include "engine/libraries/fb-datasheet-text.h"
#include "engine/libraries/fb-descriptor.h"
#include "engine/sdk/fb-words.h"

#define KEY_LENGTH 16

typedef struct
{
  FbDatasheet head;
  const FbAlgorithm *bare, *missing;
  FbPort *added;
  int n_added;
} Sheet;

/* What is known of an algorithm that is neither standard nor a composite. */
typedef struct
{
  FbOrigin origin;
  const Sheet *sheet; /* if it was made from one */
} Pedigree;

G_LOCK_DEFINE_STATIC (tables);
static GHashTable *pedigrees; /* by algorithm */
static GHashTable *sheets;    /* by key */
static GHashTable *loaded;    /* algorithms with code, by build and name */
static GHashTable *stand_ins; /* by all that a snapshot says of one */

static gpointer
look_up (GHashTable **table, gconstpointer key)
{
  gpointer value;

  G_LOCK (tables);
  value = *table != NULL ? g_hash_table_lookup (*table, key) : NULL;
  G_UNLOCK (tables);
  return value;
}

/* With the lock held. */
static void
enter (GHashTable **table, gconstpointer key, gconstpointer value)
{
  if (*table == NULL)
    *table = table == &pedigrees ? g_hash_table_new (NULL, NULL) : g_hash_table_new (g_str_hash, g_str_equal);
  g_hash_table_insert (*table, (gpointer) key, (gpointer) value);
}

/* With the lock held. */
static const FbAlgorithm *
enter_pedigree (const FbAlgorithm *algorithm, Pedigree pedigree)
{
  enter (&pedigrees, algorithm, g_memdup2 (&pedigree, sizeof pedigree));
  return algorithm;
}

const FbOrigin *
fb_algorithm_get_origin (const FbAlgorithm *algorithm)
{
  const Pedigree *pedigree = look_up (&pedigrees, algorithm);

  return pedigree != NULL ? &pedigree->origin : NULL;
}

gboolean
fb_algorithm_lacks_code (const FbAlgorithm *algorithm)
{
  return algorithm->output == fb_no_kernel;
}

static const Sheet *
get_sheet (const FbAlgorithm *algorithm)
{
  return fb_algorithm_lacks_code (algorithm) ? ((const Pedigree *) look_up (&pedigrees, algorithm))->sheet
                                             : NULL;
}

gboolean
fb_algorithm_is_missing (const FbAlgorithm *algorithm)
{
  const Sheet *sheet = get_sheet (algorithm);

  return sheet != NULL && sheet->missing == algorithm;
}

gboolean
fb_algorithm_shares_state (const FbAlgorithm *a, const FbAlgorithm *b)
{
  return a == b ||
         (a != NULL && b != NULL && a->state_version == b->state_version && a->n_state == b->n_state &&
          (a->configure == NULL) == (b->configure == NULL) && fb_same_name (a->name, b->name) &&
          fb_algorithm_get_origin (a) != NULL && fb_algorithm_get_origin (b) != NULL);
}

static char *
name_code (const FbAlgorithm *algorithm, const FbOrigin *origin)
{
  return g_strconcat (origin->build, " ", algorithm->name, NULL);
}

void
fb_datasheet_register (const FbAlgorithm *algorithm, const FbOrigin *origin)
{
  if (fb_algorithm_get_origin (algorithm) != NULL)
    return;
  G_LOCK (tables);
  enter (&loaded, name_code (algorithm, origin), enter_pedigree (algorithm, (Pedigree){ *origin }));
  G_UNLOCK (tables);
}

/* With the lock held. Takes the choices of @facts. */
static const Sheet *
add_sheet (const char *key, const char *text, const FbDatasheetFacts *facts)
{
  Sheet *sheet = g_new0 (Sheet, 1);
  Pedigree pedigree = { facts->origin, sheet };

  sheet->head = (FbDatasheet){ facts->algorithm.name, g_strdup (text), g_strdup (key) };
  sheet->bare = enter_pedigree (fb_descriptor_complete (&facts->algorithm, facts->origin.library), pedigree);
  sheet->missing = enter_pedigree (g_memdup2 (sheet->bare, sizeof (FbAlgorithm)), pedigree);
  sheet->added = g_memdup2 (facts->added, sizeof (FbPort) * (gsize) facts->n_added);
  sheet->n_added = facts->n_added;
  enter (&sheets, sheet->head.key, sheet);
  return sheet;
}

const FbDatasheet *
fb_datasheet_read (const char *name, const char *text, GError **error)
{
  g_autofree char *whole = g_strconcat (name, "\n", text, NULL);
  g_autofree char *key = g_compute_checksum_for_string (G_CHECKSUM_SHA256, whole, -1);
  g_autofree FbDatasheetFacts *facts = NULL;
  const Sheet *sheet;

  key[KEY_LENGTH] = '\0';
  if ((sheet = look_up (&sheets, key)) != NULL)
    return &sheet->head;

  facts = g_new0 (FbDatasheetFacts, 1);
  if (!fb_datasheet_parse (name, text, facts, error))
    {
      fb_datasheet_facts_clear (facts);
      return NULL;
    }
  G_LOCK (tables);
  if (sheets != NULL && (sheet = g_hash_table_lookup (sheets, key)) != NULL)
    fb_datasheet_facts_clear (facts);
  else
    sheet = add_sheet (key, text, facts);
  G_UNLOCK (tables);
  return &sheet->head;
}

const FbDatasheet *
fb_datasheet_get (const FbAlgorithm *algorithm, const FbPort *added, int n_added)
{
  const Pedigree *pedigree = look_up (&pedigrees, algorithm);
  g_autofree char *text = NULL;

  if (pedigree == NULL)
    return NULL;
  if (pedigree->sheet != NULL)
    return &pedigree->sheet->head;
  text = fb_datasheet_print (algorithm, &pedigree->origin, added, n_added);
  return fb_datasheet_read (algorithm->name, text, NULL);
}

const FbDatasheet *
fb_datasheet_find (const char *key)
{
  return look_up (&sheets, key);
}

const FbAlgorithm *
fb_datasheet_get_algorithm (const FbDatasheet *self)
{
  const FbAlgorithm *bare = ((const Sheet *) self)->bare;
  g_autofree char *name = name_code (bare, fb_algorithm_get_origin (bare));
  const FbAlgorithm *algorithm = look_up (&loaded, name);

  return algorithm != NULL ? algorithm : bare;
}

const FbAlgorithm *
fb_datasheet_get_missing (const FbDatasheet *self)
{
  return ((const Sheet *) self)->missing;
}

/* A port that a datasheet could not hold would make the project unreadable. */
static gboolean
check_added (const FbAlgorithm *algorithm, FbSetup *setup, guint first)
{
  FbPort *ports = &g_array_index (setup->ports, FbPort, 0);
  g_autofree char *text = NULL;
  g_autoptr (GError) error = NULL;

  for (guint p = first; p < setup->ports->len; p++)
    {
      if (!fb_descriptor_check_port (algorithm, &ports[p], &error))
        return fb_setup_refuse (setup, "%s", error->message);
      if (ports[p].help == NULL)
        ports[p].help = "";
    }
  text = fb_datasheet_print (algorithm, fb_algorithm_get_origin (algorithm), ports + first,
                             (int) (setup->ports->len - first));
  return strlen (text) <= FB_MAX_DATASHEET_BYTES / 2 ||
         fb_setup_refuse (setup, N_ ("The ports of this module have too much text."));
}

gboolean
fb_algorithm_describe (const FbAlgorithm *algorithm, FbSetup *setup)
{
  const Sheet *sheet = get_sheet (algorithm);
  guint n_own = setup->ports->len;

  if (algorithm->describe == NULL)
    return TRUE;
  for (int p = 0; sheet != NULL && p < sheet->n_added; p++)
    if (!fb_setup_add_port (setup, &sheet->added[p]))
      return FALSE;
  if (sheet != NULL)
    return TRUE;
  return algorithm->describe (setup) &&
         (fb_algorithm_get_origin (algorithm) == NULL || check_added (algorithm, setup, n_own));
}

const FbAlgorithm *
fb_algorithm_for_state (const char *name, int state_version, int n_state, gboolean has_memory)
{
  g_autofree char *key = g_strdup_printf ("%d %d %d %s", state_version, n_state, has_memory != FALSE, name);
  FbAlgorithm wanted = { .name = g_intern_string (name),
                         .state_version = state_version,
                         .n_state = n_state,
                         .output = fb_no_kernel,
                         .configure = has_memory ? fb_no_setup : NULL };
  const FbAlgorithm *algorithm;

  G_LOCK (tables);
  algorithm = stand_ins != NULL ? g_hash_table_lookup (stand_ins, key) : NULL;
  if (algorithm == NULL)
    {
      algorithm = enter_pedigree (g_memdup2 (&wanted, sizeof wanted), (Pedigree){ { "", "", "", "" } });
      enter (&stand_ins, g_steal_pointer (&key), algorithm);
    }
  G_UNLOCK (tables);
  return algorithm;
}
