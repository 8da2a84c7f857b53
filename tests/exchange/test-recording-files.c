#include "engine/exchange/fb-recording.h"
#include "tests/engine/fb-scratch.h"

#include <math.h>

/* Such as "0 1.5 - 3", with a dash for what was left out. */
static char *
spell (const double *values, guint n)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < n; i++)
    if (isnan (values[i]))
      g_string_append (text, " -");
    else
      g_string_append_printf (text, " %.12g", values[i]);
  return g_strchug (g_string_free (text, FALSE));
}

static FbRecording *
parse (const char *text, FbRecordingOptions options)
{
  g_autoptr (GError) error = NULL;
  FbRecording *recording = fb_recording_parse (text, &options, NULL, &error);

  if (error != NULL)
    g_error ("%s\n%s", text, error->message);
  return recording;
}

static void
assert_times (const FbRecording *recording, const char *expected)
{
  g_autofree char *times = spell (recording->times_s, recording->n_rows);

  g_assert_cmpstr (times, ==, expected);
}

static const FbRecordingColumn *
assert_column (const FbRecording *recording, const char *word, const char *expected)
{
  g_autoptr (GError) error = NULL;
  int index = fb_recording_find_column (recording, word, &error);
  g_autofree char *values = NULL;

  g_assert_no_error (error);
  values = spell (recording->columns[index].values, recording->n_rows);
  g_assert_cmpstr (values, ==, expected);
  return &recording->columns[index];
}

static void
assert_says (const char *message, const char *words)
{
  if (message == NULL || strstr (message, words) == NULL)
    g_error ("“%s” lacks “%s”", message, words);
}

static void
assert_noted (const FbRecording *recording, const char *words)
{
  g_assert_cmpuint (recording->notes->len, ==, 1);
  assert_says (g_ptr_array_index (recording->notes, 0), words);
}

static void
assert_refused (const char *text, FbRecordingOptions options, const char *words)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FbRecording) recording = fb_recording_parse (text, &options, NULL, &error);

  g_assert_null (recording);
  assert_says (error->message, words);
}

#define PLAIN ((FbRecordingOptions){ 0 })

static void
test_layouts (void)
{
  static const char *const texts[] = {
    "t,u,y\n0,1,20.5\n1.5,2,21\n4,2,-3.25\n",
    "t,u,y\r0,1,20.5\r1.5,2,21\r4,2,-3.25",
    "t;u;y\r\n0;1;20,5\r\n1,5;2;21\r\n4;2;-3,25\r\n",
    "t\tu\ty\n0\t1\t20,5\t\n1,5\t2\t21\t\n4\t2\t−3,25\t\n",
    "t,u,y,\n0,1,20.5,\n\n,,,\n1.5,2,21,\n  \n4,2,-3.25,\n,,,\n",
    "t, u, y\n0, 1, 2.05E1\n1.5, ２, 21\n4, +2, -3.25\n",
    "\"t\",\"u\",\"y\"\n\"0\",\"1\",\"20,5\"\n\"1,5\",\"2\",\"21\"\n\"4\",\"2\",\"-3,25\"\n",
    "sep=|\nt|u|y\n0|1|20.5\n1.5|2|21\n4|2|-3.25\n",
    "\"Heater\" test; 2\" pipe\n\nt,u,y\n0,1,20.5\n1.5,2,21\n4,2,-3.25\n",
    "2024-03-05,,\nInterval,10,\nStart,2024-03-05,10:00\n,,\nt,u,y\n0,1,20.5\n1.5,2,21\n4,2,-3.25\n",
    "1,2,3\nt,u,y\n0,1,20.5\n1.5,2,21\n4,2,-3.25\n",
    "Plant, unit 3\nt;u;y\ns;%;°C\n0;1;20,5\n1,5;2;21\n4;2;-3,25\n",
    "t,u,y\n,Valve,Outlet\n,[%],[°C]\n0,1,20.5\n1.5,2,21\n4,2,-3.25\n",
    ",Inputs,Outputs\nt,u,y\n0,1,20.5\n1.5,2,21\n4,2,-3.25\n",
    "\"t\n(s)\",u,\"Y\n[°C]\"\n0,1,20.5\n1.5,2,21\n4,2,-3.25\n",
    "t,u,y,101,102\n0,1,20.5,0,0\n1.5,2,21,0,0\n4,2,-3.25,0,0\n",
    "# t,u,y\n100,1,20.5\n101.5,2,21,a remark\n104,2,-3.25\n",
  };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    for (int names_time = 0; names_time < 2; names_time++)
      {
        g_autoptr (FbRecording) recording =
            parse (texts[i], (FbRecordingOptions){ .time = names_time ? "T" : NULL });

        g_test_message ("Layout %u", i);
        assert_times (recording, "0 1.5 4");
        assert_column (recording, "u", "1 2 2");
        g_assert_null (assert_column (recording, "y", "20.5 21 -3.25")->note);
        g_assert_cmpuint (recording->notes->len, ==, 0);
      }
}

static void
test_no_header (void)
{
  static const char *const texts[] = { "0,1,20.5\n2,3,21\n", "0;1;20,5\n2;3;21\n",
                                       "Test 7\n0,0\t1,0\t20,5\n2,0\t3,0\t21,0\n" };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (FbRecording) recording = parse (texts[i], PLAIN);

      assert_times (recording, "0 2");
      g_assert_cmpstr (assert_column (recording, "3", "20.5 21")->name, ==, "Column 3");
    }
}

static void
test_columns (void)
{
  g_autoptr (FbRecording) recording = parse (
      "Level [m],Time,Flow,flow,101,State,Twin,Twin\n,min,t/h\n1,0,2,3,4,Open,0,0\n5,2,6,7,8,Shut,0,0\n",
      (FbRecordingOptions){ .time = "time" });
  static const char *const refusals[][2] = { { "Levl", "Did you mean" }, { "9", "from 1 to 8" },
                                             { "2", "is the time" },     { "State", "no numbers" },
                                             { "Twin", "7 and 8" },      { "", "no column" },
                                             { "\xb0", "UTF-8" } };

  assert_times (recording, "0 120");
  g_assert_cmpstr (assert_column (recording, "level", "1 5")->unit, ==, "m");
  assert_column (recording, "Level [m]", "1 5");
  g_assert_cmpstr (assert_column (recording, "Flow", "2 6")->unit, ==, "t/h");
  assert_column (recording, "flow", "3 7");
  assert_column (recording, "101", "4 8");
  assert_column (recording, "1", "1 5");
  for (guint i = 0; i < G_N_ELEMENTS (refusals); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_cmpint (fb_recording_find_column (recording, refusals[i][0], &error), ==, -1);
      assert_says (error->message, refusals[i][1]);
    }
}

/* Each pair is 90.5 s, 90 s or 2 min apart, across midnight. */
static void
test_times (void)
{
  static const char *const cases[][4] = {
    { "time", "2024-02-29T23:59:00", "2024-03-01 00:00:30.5", "90.5" },
    { "time", "2024-03-05T23:59:00Z", "2024-03-06T01:00:30,500+01:00", "90.5" },
    { "time", "2024-03-05 23:59:00-0500", "2024-03-06 05:00:30 UTC", "90" },
    { "time", "2024-10-27 02:59:00 CEST", "2024-10-27 02:00:30 CET", "90" },
    { "time", "20240305T235900", "20240306T000030", "90" },
    { "time", "20240305235900", "20240306000030", "90" },
    { "time", "202403052359", "202403060001", "120" },
    { "time", "01.02.2024 23:59", "02.02.2024 00:01", "120" },
    { "time", "31.12.99 23:59:00", "01.01.00 00:00:30", "90" },
    { "time", "31/01/2024 23:59", "01/02/2024 00:01", "120" },
    { "time", "1/31/2024 11:59:00 PM", "2/1/2024 12:00:30 AM", "90" },
    { "time", "3/14/24 11:59 a.m.", "3/14/24 12:01 p.m.", "120" },
    { "time", "14/03/24 23:59", "15/03/24 00:01", "120" },
    { "time", "24/03/14 23:59", "24/03/15 00:01", "120" },
    { "time", "2024/3/5 23:58", "2024/3/6", "120" },
    { "时间", "2024年3月5日 23时59分00秒", "2024年3月6日上午12:00:30", "90" },
    { "时间", "2024/3/5 下午 11:59:00", "2024年3月6日 0：00：30", "90" },
    { "time", "05-Mar-24 23:59:00", "06-MAR-24 00.00.30", "90" },
    { "time", "March 31st, 2024 11:59 PM", "Mon Apr 1 00:01:00 2024", "120" },
    { "Zeit", "31. Dez. 2023 23:59:00", "1. Januar 2024 00:00:30:500", "90.5" },
    { "time", "23:59:00", "0:00:30.5", "90.5" },
    { "time", "11:59 PM", "12:01 AM", "120" },
    { "time", "47:59:00", "48:00:30", "90" },
    { "time", "59:00.0", "00:30.5", "90.5" },
    { "time (mm:ss)", "01:00", "02:30", "90" },
    { "Date;Time", "05.03.2024;23:59:00", "06.03.2024;00:00:30", "90" },
    { "Time;Date", "23:59:00;2024-03-05", "00:00:30;2024-03-06", "90" },
    { "Date;Time", "20240305;10:00:00", ";10:01:30", "90" },
    { "t [min]", "1", "2,5", "90" },
    { "time_ms", "500", "91000", "90.5" },
    { "Hours", "0", "0.025", "90" },
    { "time", "1709683140.1", "1709683230.6", "90.5" },
    { "time", "1709683140000", "1709683230500", "90.5" },
    { "time", "45356.9993055556", "45357.0003472222", "90" },
    { "time", "45356.25", "45446.25", "90" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strdup_printf ("%s;y\n%s;1\n%s;2\n", cases[i][0], cases[i][1], cases[i][2]);
      g_autofree char *expected = g_strconcat ("0 ", cases[i][3], NULL);
      g_autoptr (FbRecording) recording = parse (text, PLAIN);

      g_test_message ("%s", cases[i][1]);
      assert_times (recording, expected);
      assert_column (recording, "y", "1 2");
    }
}

static void
test_date_order (void)
{
  const char *text = "t,y\n01/02/2024 23:58,1\n01/02/2024 23:59,2\n02/02/2024 00:00,3\n";
  g_autoptr (FbRecording) day_first = parse (text, (FbRecordingOptions){ .date_order = FB_DATE_ORDER_DMY });
  g_autoptr (FbRecording) month_first = parse (text, (FbRecordingOptions){ .date_order = FB_DATE_ORDER_MDY });
  g_autoptr (FbRecording) one_day = parse ("t,y\n01/02/2024 10:00,1\n01/02/2024 10:01,2\n", PLAIN);

  assert_refused (text, PLAIN, "line 4, day and month are ambiguous");
  assert_times (day_first, "0 60 120");
  assert_times (month_first, "0 60 2592120");
  assert_times (one_day, "0 60");
  assert_noted (one_day, "line 2, day and month are ambiguous");
  assert_refused ("t,y\n13/02/2024,1\n02/14/2024,2\n", PLAIN, "line 3, 02/14/2024 is no date");
  assert_refused ("t,y\n13/02/2024,1\n", (FbRecordingOptions){ .date_order = FB_DATE_ORDER_MDY }, "line 2");
}

static void
test_left_out (void)
{
  g_autoptr (FbRecording) recording =
      parse ("t,a,b\n0,,1\n1,Bad,2\n1,I/O Timeout,\n3,#N/A,ON\n4,NaN,off\n5,7,1\n6,1e999,1\n", PLAIN);
  g_autoptr (FbRecording) paged = parse ("t,a\n#N/A,9\n0,1\nt,a\n1,2\nTotal,3\n", PLAIN);

  assert_times (recording, "0 1 1 3 4 5 6");
  assert_noted (recording, "same time as the one before it, at line 4");
  assert_says (assert_column (recording, "a", "- - - - - 7 -")->note,
               "6 cells with no number were left out, such as “Bad” at line 3");
  assert_says (assert_column (recording, "b", "1 2 - 1 0 1 1")->note, "1 empty cell was left out, at line 4");
  assert_column (paged, "a", "1 2");
  assert_noted (paged, "3 rows with no time");
}

static void
test_thousands (void)
{
  static const char *const cases[][3] = {
    { "t;y\n0;1.250\n1;980,5\n2;1.234.567,5\n", "1250 980.5 1234567.5" },
    { "t;y\n0;1,250\n1;980,5\n2;1 234,5\n", "1.25 980.5 1234.5" },
    { "t,y\n0,\"1,250\"\n1,\"1,234.5\"\n2,50%\n", "1250 1234.5 50" },
    { "t,y\n0,1.250\n1,2.500\n", "1.25 2.5" },
    { "t\ty\n0.5\t1.250\n1\t2.500\n", "1.25 2.5" },
    { "t;y\n0;1,250\n1;2,500\n", "1.25 2.5", "line 2 is taken for a decimal mark" },
    { "t;y\n0,5;980\n1;2.500\n", "980 2500", "line 3 is taken for a thousands separator" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (FbRecording) recording = parse (cases[i][0], PLAIN);
      const char *note = assert_column (recording, "y", cases[i][1])->note;

      if (cases[i][2] != NULL)
        assert_says (note, cases[i][2]);
      else
        g_assert_null (note);
    }
}

/* The quick way of reading a number must give the bits of the usual one. */
static void
test_exact_numbers (void)
{
  g_autoptr (GString) text = g_string_new ("t,y\n");
  g_autoptr (FbRecording) recording = NULL;
  double expected[2000];

  for (guint i = 0; i < G_N_ELEMENTS (expected); i++)
    {
      g_autofree char *number =
          g_strdup_printf ("%.*f", g_test_rand_int_range (0, 18), g_test_rand_double_range (-1e3, 1e3));

      expected[i] = g_ascii_strtod (number, NULL);
      g_string_append_printf (text, "%u,%s\n", i, number);
    }
  recording = parse (text->str, PLAIN);
  g_assert_cmpmem (recording->columns[1].values, recording->n_rows * sizeof (double), expected,
                   sizeof expected);
}

static void
test_refusals (void)
{
  static const char *const cases[][2] = {
    { "", "no rows of data" },
    { "t,u,y\n", "no rows of data" },
    { "0 1 2\n1 2 3\n", "commas, semicolons or tabs" },
    { "t,y\n0,1\n\n5,1\n4,1\n", "line 5, the time goes backwards" },
    { "t,y\n10:00:00,1\n09:59:00,1\n", "line 3, the time goes backwards" },
    { "t,y\n23:58,1\n00:00,1\n23:59,1\n00:01,1\n", "line 4, the time goes backwards: it is 60 s" },
    { "t,y\n2024-10-27 02:59,1\n2024-10-27 02:00,1\n", "line 3, the time goes backwards" },
    { "t,y\n0,1\n1e300,1\n", "line 3" },
    { "tag,t,y\nA,0,1\nA,1,2\n", "line 2, “A” in column 1 is not a time" },
    { "t,y\n0,17,5\n1,17,6\n", "Line 2 has 3 cells" },
    { "t,y\n0,1\n1,\"2\n2,3\n", "line 3" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_refused (cases[i][0], PLAIN, cases[i][1]);
  assert_refused ("t,y\n0,1\n", (FbRecordingOptions){ .time = "clock" }, "no column “clock”");
  assert_refused ("t,y\n0,1\n", (FbRecordingOptions){ .time = "2000000000" }, "is not a time");
}

/* Whatever the text, there is a sound recording or a message. */
static void
test_scrambled (void)
{
  static const char *const pieces[] = { ",",   ",",   ";",  "\t",     "\n",    "\n",
                                        "\n",  "\"",  "1",  "0",      "12",    "2024",
                                        "250", ".",   ":",  "/",      "-",     " ",
                                        "PM",  "Mar", "年", "[",      "]",     "min",
                                        "%",   "T",   "+",  "1/2/24", "10:30", "99999999999999999999" };

  for (int round = 0; round < 3000; round++)
    {
      g_autoptr (GString) text = g_string_new (NULL);
      g_autoptr (GError) error = NULL;
      g_autoptr (FbRecording) recording = NULL;

      for (int n = g_test_rand_int_range (0, 40); n > 0; n--)
        g_string_append (text, pieces[g_test_rand_int_range (0, G_N_ELEMENTS (pieces))]);
      recording = fb_recording_parse (text->str, &(FbRecordingOptions){ .time = round % 2 ? "2" : NULL },
                                      NULL, &error);
      g_assert_true ((recording == NULL) != (error == NULL));
      for (guint i = 0; recording != NULL && i < recording->n_rows; i++)
        g_assert_true (isfinite (recording->times_s[i]) &&
                       recording->times_s[i] >= (i > 0 ? recording->times_s[i - 1] : 0));
    }
}

static void
test_files (void)
{
  g_autoptr (GFile) file = g_file_new_for_path (fb_scratch_write ("log.csv", "Zeit\tW\xe4rme [ \xb0"
                                                                             "C]\n0\t1,5\t\n"));
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (FbRecording) recording = fb_recording_load (file, &(FbRecordingOptions){ "latin1" }, NULL, NULL);

  g_assert_cmpstr (recording->title, ==, "log.csv");
  g_assert_cmpstr (assert_column (recording, "wärme", "1.5")->unit, ==, "°C");
  g_assert_null (fb_recording_load (file, NULL, NULL, &error));
  assert_says (error->message, "WINDOWS-1252");
  g_clear_error (&error);
  g_cancellable_cancel (cancellable);
  g_assert_null (fb_recording_parse ("0,1\n", NULL, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/recording/layouts", test_layouts);
  g_test_add_func ("/recording/no-header", test_no_header);
  g_test_add_func ("/recording/columns", test_columns);
  g_test_add_func ("/recording/times", test_times);
  g_test_add_func ("/recording/date-order", test_date_order);
  g_test_add_func ("/recording/left-out", test_left_out);
  g_test_add_func ("/recording/thousands", test_thousands);
  g_test_add_func ("/recording/exact-numbers", test_exact_numbers);
  g_test_add_func ("/recording/refusals", test_refusals);
  g_test_add_func ("/recording/scrambled", test_scrambled);
  g_test_add_func ("/recording/files", test_files);
  return g_test_run ();
}
