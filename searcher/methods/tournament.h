#pragma once

#include "searcher/methods/bracket.h"
#include "searcher/space/course.h"

namespace thresher {

/// The brackets of a search together, and the lots that are yet to enter them. Its candidates are settings, each of
/// which is one trial unless there are `repeats`. Searcher describes the calls that it shares with this.
class Tournament {
public:
    using Changes = std::vector<TrialNumber>;
    enum class Scope : std::uint8_t {
        Whole,
        /// An agent's, while it is alone. It draws only when told to, and never closes a waiting trial.
        Share,
    };

    /// It never holds more than `mostSettings` by its own drawing, invalid ones included.
    Tournament(const SearcherConfig& config, std::vector<BracketPlan> plans, const std::vector<Candidate>& stored,
               Scope scope, std::int64_t mostSettings);

    Changes start();
    Changes report(TrialNumber number, std::int64_t length, double value);
    Changes withdraw(TrialNumber number);
    Changes invalidate(TrialNumber number, Message why = {});
    Changes revive(TrialNumber number, bool isSpared);
    /// Into the last bracket, beyond the quota.
    TrialNumber addByHand();

    std::vector<Lot> nameLots(std::int64_t most);
    void addLot(const Lot& lot);
    void setAway(TrialNumber number, bool isAway);
    Changes adopt(const std::vector<Candidate>& candidates);

    [[nodiscard]] bool isDrawn(TrialNumber number) const { return m_bracketOf.contains(number); }
    [[nodiscard]] std::int64_t bracketIndexOf(TrialNumber number) const;
    [[nodiscard]] const Candidate& candidate(TrialNumber number) const;
    [[nodiscard]] const std::vector<Bracket>& brackets() const { return m_brackets; }

    [[nodiscard]] std::int64_t planned() const;
    [[nodiscard]] bool isDone() const;
    [[nodiscard]] bool gaveUpDrawing() const;
    [[nodiscard]] bool isEntryClosed() const { return gaveUpDrawing() || room() <= 0; }
    /// Settings' worth of work that is behind it.
    [[nodiscard]] double settingsDone() const;

private:
    Bracket& bracketOf(TrialNumber number) { return m_brackets[m_bracketOf.at(number)]; }
    Changes refill();
    TrialNumber unusedNumber();
    void closeLot(TrialNumber number);
    [[nodiscard]] bool isInUse(TrialNumber number) const { return isDrawn(number) || m_bracketOfLot.contains(number); }
    [[nodiscard]] std::int64_t unnamed(std::size_t bracket) const;
    [[nodiscard]] std::int64_t room() const { return m_mostSettings - std::ssize(m_bracketOf); }

    struct Lots {
        std::set<TrialNumber> here;
        std::set<TrialNumber> away;
    };

    std::vector<Bracket> m_brackets;
    std::map<TrialNumber, std::size_t> m_bracketOf;
    std::vector<Lots> m_lots;
    std::map<TrialNumber, std::size_t> m_bracketOfLot;
    /// All below it are in use.
    TrialNumber m_firstUnused = 0;
    Scope m_scope;
    bool m_isGrid;
    std::int64_t m_mostSettings;
    std::int64_t m_quota = 0;
    bool m_hasGivenUp = false;
};

} // namespace thresher
