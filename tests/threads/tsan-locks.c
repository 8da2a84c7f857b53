/* Tells ThreadSanitizer of the locks and counts that it cannot see: GLib's, which are futexes and atomics in
 * code that it has not compiled, and sem_clockwait(). `./dev races` preloads this. */
#include <dlfcn.h>
#include <glib-object.h>
#include <semaphore.h>

/* NOLINTBEGIN: the names are the sanitizer's. The tests also start programs that lack it. */
__attribute__ ((weak)) void __tsan_acquire (void *address);
__attribute__ ((weak)) void __tsan_release (void *address);
/* NOLINTEND */

static void
acquire (const volatile void *address)
{
  if (__tsan_acquire != NULL)
    __tsan_acquire ((void *) address);
}

static void
release (const volatile void *address)
{
  if (__tsan_release != NULL)
    __tsan_release ((void *) address);
}

static gboolean
acquire_if (gboolean is_taken, const volatile void *address)
{
  if (is_taken)
    acquire (address);
  return is_taken;
}

static void *
find_next (void **found, const char *name)
{
  if (__atomic_load_n (found, __ATOMIC_RELAXED) == NULL)
    __atomic_store_n (found, dlsym (RTLD_NEXT, name), __ATOMIC_RELAXED);
  return __atomic_load_n (found, __ATOMIC_RELAXED);
}

/* The brackets round each name keep off GLib's macros. */
#define WRAP(Type, name, parameters, ...)                                                                    \
  Type (name) parameters                                                                                     \
  {                                                                                                          \
    static void *found;                                                                                      \
    Type (*real) parameters = find_next (&found, #name);                                                     \
                                                                                                             \
    __VA_ARGS__;                                                                                             \
  }

#define WRAP_LOCK(name, Type) WRAP (void, name, (Type * lock), real (lock); acquire (lock))
#define WRAP_UNLOCK(name, Type) WRAP (void, name, (Type * lock), release (lock); real (lock))

/* Whoever lets go of the last reference comes after all the others. */
#define WRAP_UNREF(name, Type) WRAP (void, name, (Type * self), release (self); acquire (self); real (self))

/* clang-format off */
WRAP_LOCK (g_mutex_lock, GMutex)
WRAP_UNLOCK (g_mutex_unlock, GMutex)
WRAP (gboolean, g_mutex_trylock, (GMutex *lock), return acquire_if (real (lock), lock))

WRAP (void, g_bit_lock, (volatile int *lock, int bit), real (lock, bit); acquire (lock))
WRAP (void, g_bit_unlock, (volatile int *lock, int bit), release (lock); real (lock, bit))
WRAP (void, g_pointer_bit_lock, (volatile void *lock, int bit), real (lock, bit); acquire (lock))
WRAP (void, g_pointer_bit_unlock, (volatile void *lock, int bit), release (lock); real (lock, bit))

/* Our code reads these places with atomics of its own, which the sanitizer sees. */
WRAP (void, g_once_init_leave, (volatile void *place, gsize value), release (place); real (place, value))

WRAP (gboolean, g_atomic_ref_count_dec, (gatomicrefcount *count),
      release (count); return acquire_if (real (count), count))
WRAP_UNREF (g_object_unref, void)
WRAP_UNREF (g_source_unref, GSource)
WRAP_UNREF (g_main_context_unref, GMainContext)
WRAP_UNREF (g_async_queue_unref, GAsyncQueue)

WRAP (int, sem_clockwait, (sem_t *sem, clockid_t clock, const struct timespec *end),
      return acquire_if (real (sem, clock, end) == 0, sem) ? 0 : -1)
/* clang-format on */

/* The result is stored within it, so there is no moment to tell of it in between. */
typedef struct
{
  GOnce *once;
  GThreadFunc func;
  gpointer data;
} Once;

static gpointer
run_once (gpointer data)
{
  Once *self = data;
  gpointer result = self->func (self->data);

  release (&self->once->status);
  return result;
}

WRAP (gpointer, g_once_impl, (GOnce * once, GThreadFunc func, gpointer data),
      return real (once, run_once, &(Once){ once, func, data }))
