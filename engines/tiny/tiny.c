// Tiny is an example engine for International draughts. It speaks the Hub protocol, which
// docs/reference/hub.md describes. It has no hash table and no random numbers, so a search with a
// depth or node limit always gives the same move. It does not know the draw rules.
// It needs a POSIX system, such as Linux or macOS, to look for input while it searches.

#define _POSIX_C_SOURCE 200809L
#include <poll.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

// ---- Options, in hundredths of a man ----

static int advance = 0; // The bonus for each row that a man has advanced into the last four rows.
static int king = 300;  // The value of a king.

static const struct {
  const char *name;
  int *value, min, max;
} options[] = {
    {"advance", &advance, -50, 50},
    {"king", &king, 0, 1000},
};

// ---- The board ----

enum { WHITE, BLACK };
enum { MAN = 100, WIN = 10000, MAX_EVALUATION = 8000, MAX_DEPTH = 60, MAX_MOVES = 256 };

typedef uint64_t Squares; // A set of squares, with bit n for square n (1 to 50).
typedef struct { Squares pieces[2], kings; int turn; } Position;
typedef struct { int from, to; Squares captured; } Move;
typedef struct { Move moves[MAX_MOVES]; int count, longest_capture; } MoveList;

// The next square in each direction, or 0 beyond the edge. Directions 0 and 1 lead towards row 0,
// which is forwards for White. Directions 2 and 3 are forwards for Black.
static int next[51][4];

static Squares bit(int square) { return (Squares)1 << square; }
static int row_of(int square) { return (square - 1) / 5; }
static int rows_advanced(int side, int square) {
  return side == WHITE ? 9 - row_of(square) : row_of(square);
}

static void init_board(void) {
  for (int square = 1; square <= 50; square++) {
    int row = row_of(square), column = 2 * ((square - 1) % 5) + (row % 2 == 0);
    for (int direction = 0; direction < 4; direction++) {
      int r = row + (direction < 2 ? -1 : 1), c = column + (direction % 2 == 0 ? -1 : 1);
      if (r >= 0 && r < 10 && c >= 0 && c < 10) next[square][direction] = 5 * r + c / 2 + 1;
    }
  }
}

// Adds a move, and keeps only the moves that capture the most pieces.
static void add_move(MoveList *list, Move move, int captures) {
  if (captures < list->longest_capture) return;
  if (captures > list->longest_capture) list->count = 0;
  list->longest_capture = captures;
  // Two routes with the same ends and the same captured pieces are one move.
  for (int i = 0; captures > 0 && i < list->count; i++) {
    Move other = list->moves[i];
    if (other.from == move.from && other.to == move.to && other.captured == move.captured) return;
  }
  if (list->count < MAX_MOVES) list->moves[list->count++] = move;
}

// Adds every way to continue a capture that has reached `move.to`.
static void add_captures(const Position *position, MoveList *list, Move move, int captures) {
  // Captured pieces block the way until the move ends, but cannot be captured again.
  Squares occupied = (position->pieces[WHITE] | position->pieces[BLACK]) & ~bit(move.from);
  Squares targets = position->pieces[!position->turn] & ~move.captured;
  bool is_king = position->kings & bit(move.from);
  if (captures > 0) add_move(list, move, captures);
  for (int direction = 0; direction < 4; direction++) {
    int over = next[move.to][direction];
    while (is_king && over && !(occupied & bit(over))) over = next[over][direction];
    if (!(targets & bit(over))) continue;
    for (int to = next[over][direction]; to && !(occupied & bit(to)); to = next[to][direction]) {
      add_captures(position, list, (Move){move.from, to, move.captured | bit(over)}, captures + 1);
      if (!is_king) break;
    }
  }
}

static void generate_moves(const Position *position, MoveList *list) {
  Squares own = position->pieces[position->turn], occupied = own | position->pieces[!position->turn];
  list->count = list->longest_capture = 0;
  for (int from = 1; from <= 50; from++)
    if (own & bit(from)) add_captures(position, list, (Move){from, from, 0}, 0);
  if (list->count > 0) return; // Capturing is compulsory.
  for (int i = 1; i <= 50; i++) {
    // The search prefers the first of equal moves. Starting at the back keeps the men together.
    int from = position->turn == WHITE ? 51 - i : i;
    if (!(own & bit(from))) continue;
    bool is_king = position->kings & bit(from);
    for (int direction = 0; direction < 4; direction++) {
      if (!is_king && (direction < 2) != (position->turn == WHITE)) continue;
      for (int to = next[from][direction]; to && !(occupied & bit(to)); to = next[to][direction]) {
        add_move(list, (Move){from, to, 0}, 0);
        if (!is_king) break;
      }
    }
  }
}

static Position play(Position position, Move move) {
  int side = position.turn;
  // A man is promoted only if its move ends on the last row.
  bool ends_as_king = (position.kings & bit(move.from)) || rows_advanced(side, move.to) == 9;
  position.pieces[side] = (position.pieces[side] & ~bit(move.from)) | bit(move.to);
  position.pieces[!side] &= ~move.captured;
  position.kings &= ~(bit(move.from) | move.captured);
  if (ends_as_king) position.kings |= bit(move.to);
  position.turn = !side;
  return position;
}

// ---- Reading and writing Hub text ----

static char input[1 << 16], line[sizeof input];
static size_t input_length;
static bool input_ended;

// Moves the next line of standard input into `line`. Without `wait`, returns false if there is none
// yet. We keep our own buffer, because poll() cannot see lines that are in the buffer of stdio.
static bool read_line(bool wait) {
  char *end;
  while (!(end = memchr(input, '\n', input_length))) {
    if (!wait && poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, 0) <= 0) return false;
    ssize_t received = read(STDIN_FILENO, input + input_length, sizeof input - input_length);
    input_ended = received <= 0;
    if (input_ended) return false;
    input_length += (size_t)received;
  }
  // If the input is a file, the next position is there already. It must wait for the search to end.
  if (!wait && strncmp(input, "pos ", 4) == 0) return false;
  *end = '\0';
  strcpy(line, input);
  input_length -= (size_t)(end + 1 - input);
  memmove(input, end + 1, input_length);
  return true;
}

static bool starts_with_word(const char *text, const char *word) {
  return strcspn(text, " \"\r") == strlen(word) && strncmp(text, word, strlen(word)) == 0;
}

static bool is_command(const char *command) { return starts_with_word(line, command); }

// Returns the rest of `line` from the value of an argument, or "" if the argument is missing.
static const char *argument(const char *name) {
  char pattern[32];
  snprintf(pattern, sizeof pattern, " %s=", name);
  const char *found = strstr(line, pattern);
  if (!found) return "";
  found += strlen(pattern);
  return *found == '"' ? found + 1 : found;
}

// Prints a move such as 32-28, or a capture such as 28x19x23: from, to and the captured squares.
static void print_move(Move move) {
  printf("%d%c%d", move.from, move.captured ? 'x' : '-', move.to);
  for (int square = 1; square <= 50; square++)
    if (move.captured & bit(square)) printf("x%d", square);
}

// Reads the `pos` command in `line`, and plays its moves. Returns false if it is malformed.
static bool parse_position(Position *position) {
  const char *text = argument("pos");
  if (strspn(text, "WBwbe") != 51) return false;
  *position = (Position){.turn = text[0] == 'W' ? WHITE : BLACK};
  for (int square = 1; square <= 50; square++) {
    if (strchr("wW", text[square])) position->pieces[WHITE] |= bit(square);
    if (strchr("bB", text[square])) position->pieces[BLACK] |= bit(square);
    if (strchr("WB", text[square])) position->kings |= bit(square);
  }
  for (text = argument("moves"); *text >= '0' && *text <= '9'; text += strspn(text, " ")) {
    Move move = {0};
    for (int i = 0; i == 0 || *text == '-' || *text == 'x'; i++) {
      char *end;
      long square = strtol(i == 0 ? text : text + 1, &end, 10);
      if (square < 1 || square > 50) return false;
      if (i == 0) move.from = (int)square;
      else if (i == 1) move.to = (int)square;
      else move.captured |= bit((int)square);
      text = end;
    }
    if (move.to == 0) return false;
    *position = play(*position, move);
  }
  return true;
}

// ---- Evaluation and search ----

static struct { int depth; long long nodes; double seconds; } limit; // 0 means no limit.
static long long nodes;
static double start_time;
static bool stopped;

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

// Only the last rows earn the bonus, because a man that rushes forward early is often lost.
static int value_of_man(int rows) { return MAN + (rows > 5 ? advance * (rows - 5) : 0); }

// Returns the score for the side to move, in hundredths of a man.
static int evaluate(const Position *position) {
  int score = 0;
  for (int square = 1; square <= 50; square++)
    for (int side = WHITE; side <= BLACK; side++) {
      if (!(position->pieces[side] & bit(square))) continue;
      int value = position->kings & bit(square) ? king : value_of_man(rows_advanced(side, square));
      score += side == position->turn ? value : -value;
    }
  // An evaluation must never look like a forced win or loss.
  return score > MAX_EVALUATION ? MAX_EVALUATION : score < -MAX_EVALUATION ? -MAX_EVALUATION : score;
}

// Counts a node, and sets `stopped` at a limit or when the controller says so.
static void count_node(void) {
  if (++nodes == limit.nodes) stopped = true;
  if (nodes % 1024 != 0) return;
  if (limit.seconds > 0 && now() - start_time >= limit.seconds) stopped = true;
  while (!stopped && read_line(false)) {
    if (is_command("stop")) stopped = true;
    else if (is_command("ping")) puts("pong");
    else if (is_command("quit")) exit(0);
  }
  // The controller has gone, so nothing would ever stop a search that has no limit.
  if (input_ended && !limit.depth && !limit.nodes && limit.seconds == 0) exit(0);
}

// Alpha-beta search. The result means nothing once `stopped` is set.
static int search(Position position, int depth, int ply, int alpha, int beta) {
  count_node();
  MoveList list;
  generate_moves(&position, &list);
  if (list.count == 0) return -WIN + ply;
  // The search goes on while there is a capture, so that it never evaluates half of an exchange.
  if (depth <= 0 && list.longest_capture == 0) return evaluate(&position);
  for (int i = 0; i < list.count && alpha < beta && !stopped; i++) {
    int score = -search(play(position, list.moves[i]), depth - 1, ply + 1, -beta, -alpha);
    if (score > alpha) alpha = score;
  }
  return alpha;
}

// Answers `go` by iterative deepening. The best move so far is kept first in the list.
static void think(Position position) {
  MoveList list;
  generate_moves(&position, &list);
  if (list.count == 0) {
    puts("done");
    return;
  }
  nodes = 0;
  stopped = false;
  start_time = now();
  for (int depth = 1; depth <= MAX_DEPTH; depth++) {
    int best_score = -WIN;
    for (int i = 0; i < list.count && !stopped; i++) {
      Move move = list.moves[i];
      int score = -search(play(position, move), depth - 1, 1, -WIN, -best_score);
      if (stopped || score <= best_score) continue;
      best_score = score;
      memmove(list.moves + 1, list.moves, (size_t)i * sizeof move);
      list.moves[0] = move;
    }
    // An unfinished iteration may have no score, but its nodes count.
    if (stopped) printf("info nodes=%lld\n", nodes);
    else printf("info depth=%d score=%.2f nodes=%lld\n", depth, best_score / 100.0, nodes);
    if (stopped || depth == limit.depth || abs(best_score) > MAX_EVALUATION) break;
  }
  printf("done move=");
  print_move(list.moves[0]);
  printf("\n");
}

// ---- Commands ----

static void greet(void) {
  puts("id name=Tiny version=1.0");
  for (size_t i = 0; i < sizeof options / sizeof *options; i++)
    printf("param name=%s value=%d type=int min=%d max=%d\n", options[i].name, *options[i].value,
           options[i].min, options[i].max);
  puts("wait");
}

static void set_option(void) {
  for (size_t i = 0; i < sizeof options / sizeof *options; i++)
    if (starts_with_word(argument("name"), options[i].name))
      *options[i].value = atoi(argument("value"));
}

static void set_limit(void) {
  limit.depth = atoi(argument("depth"));
  limit.nodes = atoll(argument("nodes"));
  limit.seconds = 0.9 * atof(argument("move-time"));
  if (*argument("time") == '\0') return;
  // Hub adds the increment before the move. Two extra shares of the clock are kept in reserve.
  int moves_left = *argument("moves") ? atoi(argument("moves")) : 30;
  double share = atof(argument("time")) / (moves_left + 2) + atof(argument("inc")) / 2;
  if (share < 0.001) share = 0.001;
  if (limit.seconds == 0 || share < limit.seconds) limit.seconds = share;
}

int main(void) {
  setvbuf(stdout, NULL, _IOLBF, BUFSIZ); // Flush each line, or the controller would never see it.
  init_board();
  Position position = {0};
  // Other commands are ignored. Among them is `new-game`, since Tiny has nothing to clear.
  while (read_line(true) && !is_command("quit")) {
    if (is_command("hub")) greet();
    else if (is_command("set-param")) set_option();
    else if (is_command("init")) puts("ready");
    else if (is_command("ping")) puts("pong");
    else if (is_command("level")) set_limit();
    else if (is_command("go")) think(position);
    else if (is_command("pos") && !parse_position(&position)) puts("error message=\"bad position\"");
  }
  return 0;
}
