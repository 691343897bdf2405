#pragma once

#include "common/config/secrets.h"
#include "gui/api/api.h"

namespace thresher {

class Database;

/// Takes other people's secrets out of one reply or event for somebody who is no admin. A supervisor masks what a
/// script prints, but not its metadata, and those of earlier releases knew nothing of `.env` files.
class ReplyMask {
public:
    ReplyMask(Database& database, std::string person) : m_database(database), m_person(std::move(person)) {}

    void apply(api::Reply& reply);

    /// A page of a log and a config do not say whose they are, but their requests do.
    template <class Request>
    void apply(api::Reply& reply, const Request& request) {
        if constexpr (std::is_same_v<Request, api::GetLogs>) {
            mask(std::get<api::LogPage>(reply), hiddenIn(request.trial));
        } else if constexpr (std::is_same_v<Request, api::GetConfig>) {
            mask(std::get<api::Config>(reply), hiddenIn(request.experiment));
        } else if constexpr (std::is_same_v<Request, api::GetTrialColumns>) {
            mask(std::get<api::TrialColumns>(reply), request.columns);
        } else {
            apply(reply);
        }
    }

private:
    /// None in the person's own.
    const Secrets& hiddenIn(ExperimentId id);
    const Secrets& hiddenIn(TrialId id);

    static void mask(api::LogPage& page, const Secrets& secrets);
    static void mask(api::Config& config, const Secrets& secrets);
    void mask(api::TrialColumns& table, const std::vector<api::TrialColumn>& columns);
    void mask(api::ExperimentView& experiment);
    void mask(api::TrialView& trial);
    void mask(api::RunView& run);
    void mask(api::CheckpointView& checkpoint);
    template <class View>
    void maskEach(std::vector<View>& views);

    Database& m_database;
    std::string m_person;
    std::map<ExperimentId, Secrets> m_hidden;
};

} // namespace thresher
