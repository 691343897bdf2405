#pragma once

#include "searcher/methods/search_method.h"

namespace thresher {

/// The verdict of both ASHAs. A trial waits for promotion if the search resumes trials, and else goes on or is stopped.
SearchMethod::Verdict judgeByHalving(const SearcherConfig& config, SearchMethod::Rank rank);

/// The steps of planning, as Determined takes them. A bracket is described by its number of rungs.
std::vector<int> bracketsForMode(SearcherConfig::Mode mode, int mostRungs);
/// Unlike Determined's, the shares never add up to more than `trials`; a bracket may get none.
std::vector<std::int64_t> shareTrials(const std::vector<int>& brackets, std::int64_t trials, double divisor);
std::vector<std::int64_t> shareConcurrency(const std::vector<std::int64_t>& trials, std::int64_t limit, double divisor);
/// Rungs that would have the same length become one.
std::vector<std::int64_t> rungLengths(int count, std::int64_t length, double divisor);

/// One in `divisor` of `count`, rounded down.
std::int64_t survivorsOf(std::int64_t count, double divisor);
/// The trials that the first rung must hold for one to reach the last.
std::int64_t trialsForOneWinner(int rungs, double divisor);
/// The most rungs, up to `most`, over which `amount` can be divided without falling below 1.
int rungsThatFit(std::int64_t amount, double divisor, int most);

} // namespace thresher
