#pragma once

#include "gui/models/view_state.h"

#include <set>

namespace thresher::gui {

/// Which of the compared trials are averaged.
struct ComparisonGrouping {
    /// The names are stored in saved views.
    enum class Kind : std::uint8_t {
        None,
        /// By the groups that they came in.
        Given,
        All,
        /// Those that have the same value in the column.
        By,
        /// Those that differ in no other hyperparameter.
        Over,
    };

    Kind kind = Kind::None;
    api::TrialColumn column;
    bool operator==(const ComparisonGrouping&) const = default;
    THRESHER_FIELDS(ComparisonGrouping, kind, column)
};
constexpr auto enumNames(ComparisonGrouping::Kind /*kind*/) {
    return std::array{"none", "given", "all", "by", "over"};
}

/// The trials that the user has collected. They are part of their page's view, so they last, and are saved with it.
class Comparison : public QObject {
    Q_OBJECT

public:
    static constexpr int mostTrials = 200;

    struct Member {
        TrialId trial{};
        /// For `colourOfCategory`. It stays as others come and go.
        int colour = 0;
        /// The groups that it came in.
        std::vector<std::string> groups;
        bool operator==(const Member&) const = default;
        THRESHER_FIELDS(Member, trial, colour, groups)
    };
    using Members = std::vector<Member>;
    using Grouping = ComparisonGrouping;

    Comparison(Session& session, QObject* parent);

    [[nodiscard]] ViewState& view() { return m_view; }
    /// For another master.
    void reopen();

    /// With the missing ones.
    [[nodiscard]] const Members& members() const { return m_members; }
    /// Without the missing ones.
    [[nodiscard]] std::vector<TrialId> trials() const;
    /// The members whose experiments have been deleted. They are kept, because those may come back from the trash.
    [[nodiscard]] const std::set<TrialId>& missing() const { return m_missing; }
    void setMissing(std::set<TrialId> trials);
    [[nodiscard]] Grouping grouping() const;
    void setGrouping(const Grouping& grouping);

    /// All of them, or none if they do not fit.
    void add(const std::vector<TrialId>& trials);
    void setGroups(const std::vector<std::pair<QString, std::vector<TrialId>>>& groups);
    /// In place of the present ones.
    void setMembers(Members members);
    void remove(const std::set<TrialId>& trials);
    /// The first is the one that the others are measured against.
    void moveToFront(TrialId trial);

Q_SIGNALS:
    void changed();
    /// Nothing has changed, since there is no room for these.
    void refused(const thresher::gui::Comparison::Members& wanted);
    /// That many trials have left. `before` undoes it.
    void displaced(int count, const thresher::gui::Comparison::Members& before);

private:
    void adopt(Members members);
    /// Whether the stored members have yet to arrive. If so, `change` is made after that.
    bool postpones(std::function<void()> change);

    ViewState m_view;
    Members m_members;
    std::set<TrialId> m_missing;
};

} // namespace thresher::gui
