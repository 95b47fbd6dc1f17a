/* Teaches backgammon's network by playing it against itself, with temporal differences.
 * It is in C because it needs some 200,000 games. The server never runs it.
 *
 *   cc -O3 -march=native -ffast-math benchmarks/backgammon_training.c -lm -o /tmp/training
 *   /tmp/training 200000 > boards/backgammon/weights.txt
 *
 * The board, the inputs and the outputs are those of boards/backgammon/_network.py.
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BAR = 25, PER_SIDE = 99, INPUTS = 2 * PER_SIDE + 1, HIDDEN = 64, OUTPUTS = 5 };
typedef struct { signed char at[2][26]; } Board; /* side 0 is about to roll */
typedef struct { int count, input[80]; float size[80], hidden[HIDDEN], out[OUTPUTS]; } Look;
typedef struct { int used; float equity, out[OUTPUTS]; Board board; } Best;

static float first[INPUTS][HIDDEN], second[OUTPUTS][HIDDEN + 1];

static void feed(Look *look, int input, float size) {
    look->input[look->count] = input;
    look->size[look->count++] = size;
}

static void judge(const Board *board, Look *look) {
    look->count = 0;
    feed(look, INPUTS - 1, 1);
    for (int side = 0; side < 2; side++) {
        const signed char *at = board->at[side];
        int base = side * PER_SIDE, pips = BAR * at[BAR];
        for (int point = 1; point < BAR; point++) {
            int n = at[point], input = base + 4 * (point - 1);
            pips += point * n;
            if (n) feed(look, input + (n > 3 ? 2 : n - 1), 1);
            if (n > 3) feed(look, input + 3, (n - 3) / 2.0f);
        }
        feed(look, base + 96, at[BAR] / 2.0f);
        feed(look, base + 97, at[0] / 5.0f);
        feed(look, base + 98, (pips - 100) / 50.0f);
    }
    float sums[HIDDEN] = {0};
    for (int i = 0; i < look->count; i++)
        for (int h = 0; h < HIDDEN; h++) sums[h] += look->size[i] * first[look->input[i]][h];
    for (int h = 0; h < HIDDEN; h++) look->hidden[h] = sums[h] / (1 + fabsf(sums[h]));
    for (int o = 0; o < OUTPUTS; o++) {
        float sum = second[o][HIDDEN];
        for (int h = 0; h < HIDDEN; h++) sum += second[o][h] * look->hidden[h];
        look->out[o] = 1 / (1 + expf(-sum));
    }
}

static void learn(const Board *board, const float *target, float rate) {
    Look look;
    float back[HIDDEN] = {0};
    judge(board, &look);
    for (int o = 0; o < OUTPUTS; o++) {
        float step = rate * (target[o] - look.out[o]);
        for (int h = 0; h < HIDDEN; h++) {
            float slope = 1 - fabsf(look.hidden[h]);
            back[h] += 4 * step * second[o][h] * slope * slope;
            second[o][h] += step * look.hidden[h];
        }
        second[o][HIDDEN] += step;
    }
    for (int i = 0; i < look.count; i++)
        for (int h = 0; h < HIDDEN; h++) first[look.input[i]][h] += look.size[i] * back[h];
}

static int rearmost(const signed char *at) {
    int point = BAR;
    while (point && !at[point]) point--;
    return point;
}

/* Keeps a finished play if it uses more of the dice than the best so far, or is better. */
static void consider(const Board *board, int used, Best *best) {
    if (used < best->used) return;
    Best now = {.used = used};
    memcpy(now.board.at[0], board->at[1], 26);
    memcpy(now.board.at[1], board->at[0], 26);
    if (board->at[0][0] == 15) {
        now.used = 99;
        now.out[0] = 1;
        now.out[1] = !board->at[1][0];
        now.out[2] = now.out[1] && rearmost(board->at[1]) > 18;
    } else {
        Look look;
        judge(&now.board, &look);
        float turned[] = {1 - look.out[0], look.out[3], look.out[4], look.out[1], look.out[2]};
        memcpy(now.out, turned, sizeof turned);
    }
    now.equity = 2 * now.out[0] + now.out[1] + now.out[2] - now.out[3] - now.out[4];
    if (now.used > best->used || now.equity > best->equity) *best = now;
}

static void search(const Board *board, const int *dice, int highest, int used, Best *best) {
    int die = *dice, rear = rearmost(board->at[0]), moved = 0;
    for (int from = highest; die && from >= (rear == BAR ? BAR : 1); from--) {
        int to = from > die ? from - die : 0;
        if (!board->at[0][from]) continue;
        if (to ? board->at[1][BAR - to] > 1 : rear > 6 || (from < die && from < rear)) continue;
        Board next = *board;
        next.at[0][from]--, next.at[0][to]++;
        if (to && next.at[1][BAR - to]) next.at[1][BAR - to] = 0, next.at[1][BAR]++;
        search(&next, dice + 1, dice[1] == die ? from : BAR, used + die, best);
        moved = 1;
    }
    if (!moved) consider(board, used, best);
}

int main(int count, char **words) {
    int games = count > 1 ? atoi(words[1]) : 200000;
    srand48(1);
    for (int h = 0; h < HIDDEN; h++) {
        for (int i = 0; i < INPUTS; i++) first[i][h] = (drand48() - 0.5) * 0.2;
        for (int o = 0; o < OUTPUTS; o++) second[o][h] = (drand48() - 0.5) * 0.2;
    }
    for (int game = 0; game < games; game++) {
        float rate = 0.02 * (1.03 - (float)game / games);
        Board board = {0};
        for (int side = 0; side < 2; side++) {
            signed char *at = board.at[side];
            at[24] = 2, at[13] = 5, at[8] = 3, at[6] = 5;
        }
        while (board.at[1][0] < 15) {
            int a = 1 + drand48() * 6, b = 1 + drand48() * 6, again = a == b ? a : 0;
            Best best = {.used = -1};
            search(&board, (int[]){a, b, again, again, 0}, BAR, 0, &best);
            if (!again) search(&board, (int[]){b, a, 0}, BAR, 0, &best);
            learn(&board, best.out, rate);
            board = best.board;
        }
        if (game % 10000 == 0) fprintf(stderr, "%d games\n", game);
    }
    for (int row = 0; row < INPUTS + OUTPUTS; row++) {
        float *weights = row < INPUTS ? first[row] : second[row - INPUTS];
        for (int h = 0; h < HIDDEN + (row >= INPUTS); h++)
            printf("%s%ld", h ? " " : "", lroundf(1000 * weights[h]));
        puts("");
    }
}
