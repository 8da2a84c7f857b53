#include "tests/threads/fb-heap-watch.h"

#include <semaphore.h>

static const char *const names[FB_N_WATCHED] = { "frame", "slices" };
static int n_calls[FB_N_WATCHED], is_planted;

/* This thread's place in `n_calls`, and the same once it is watched. */
static _Thread_local int *own, *counter;

static G_GNUC_NO_INLINE void
note_call (void)
{
  g_atomic_int_inc (counter);
}

static void
pass (void)
{
  if (counter != NULL)
    note_call ();
}

/* NOLINTBEGIN: the names are the C library's, the sanitizers' and the linker's. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)

int __sanitizer_install_malloc_and_free_hooks (void (*on_malloc) (const volatile void *, size_t),
                                               void (*on_free) (const volatile void *));

static void
on_malloc (const volatile void *block, size_t size)
{
  pass ();
}

static void
on_free (const volatile void *block)
{
  pass ();
}

gboolean
fb_heap_watch_start (void)
{
  return __sanitizer_install_malloc_and_free_hooks (on_malloc, on_free) != 0;
}

#elif defined(__GLIBC__)

#include <errno.h>
#include <malloc.h>

void *__libc_malloc (size_t size), *__libc_calloc (size_t n, size_t size);
void *__libc_realloc (void *block, size_t size), *__libc_memalign (size_t alignment, size_t size);
void __libc_free (void *block);

#define WATCH(Type, name, parameters, call)                                                                  \
  __attribute__ ((visibility ("default"))) Type name parameters                                              \
  {                                                                                                          \
    pass ();                                                                                                 \
    return call;                                                                                             \
  }

WATCH (void *, malloc, (size_t size), __libc_malloc (size))
WATCH (void *, calloc, (size_t n, size_t size), __libc_calloc (n, size))
WATCH (void *, realloc, (void *block, size_t size), __libc_realloc (block, size))
WATCH (void *, memalign, (size_t alignment, size_t size), __libc_memalign (alignment, size))
WATCH (void *, aligned_alloc, (size_t alignment, size_t size), __libc_memalign (alignment, size))
WATCH (int, posix_memalign, (void **block, size_t alignment, size_t size),
       (*block = __libc_memalign (alignment, size)) != NULL ? 0 : ENOMEM)
WATCH (void, free, (void *block), __libc_free (block))

gboolean
fb_heap_watch_start (void)
{
  return TRUE;
}

#else

gboolean
fb_heap_watch_start (void)
{
  return FALSE;
}

#endif

GThread *__real_g_thread_new (const char *name, GThreadFunc func, gpointer data);
GThread *__wrap_g_thread_new (const char *name, GThreadFunc func, gpointer data);
int __real_sem_wait (sem_t *sem), __wrap_sem_wait (sem_t *sem);
/* NOLINTEND */

typedef struct
{
  GThreadFunc func;
  gpointer data;
  int *n_calls;
} Start;

static gpointer
run_watched (gpointer data)
{
  g_autofree Start *start = data;
  gpointer result;

  own = start->n_calls;
  result = start->func (start->data);
  own = counter = NULL;
  return result;
}

GThread *
__wrap_g_thread_new (const char *name, GThreadFunc func, gpointer data)
{
  for (int i = 0; i < FB_N_WATCHED; i++)
    if (g_str_equal (name, names[i]))
      return __real_g_thread_new (name, run_watched,
                                  g_memdup2 (&(Start){ func, data, &n_calls[i] }, sizeof (Start)));
  return __real_g_thread_new (name, func, data);
}

int
__wrap_sem_wait (sem_t *sem)
{
  counter = own;
  if (counter != NULL && g_atomic_int_get (&is_planted))
    g_free (g_strdup_printf ("%p", (void *) sem));
  return __real_sem_wait (sem);
}

int
fb_heap_watch_take_calls (FbWatched kind)
{
  return g_atomic_int_exchange (&n_calls[kind], 0);
}

void
fb_heap_watch_plant (gboolean planted)
{
  g_atomic_int_set (&is_planted, planted);
}
