#include "gui/master/services/routes.h"

#include "common/os/log.h"
#include "gui/master/services/parcels.h"
#include "gui/master/services/read_needs.h"
#include "gui/master/services/reply_mask.h"
#include "gui/master/services/request_errors.h"
#include "gui/master/store/chart_reader.h"
#include "gui/master/store/column_store.h"
#include "gui/master/store/media_reader.h"
#include "gui/master/store/store.h"
#include "gui/master/store/summary_reader.h"

namespace thresher {
namespace {

// Who may send a request. A rule refuses the sender or returns. Admins may send anything, so no rule is asked for them.

struct Sender {
    const AccessControl& access;
    const std::string& person;
};

constexpr auto anyone = [](const Sender& /*sender*/, const auto& /*request*/) {};
constexpr auto admin = [](const Sender& /*sender*/, const auto& /*request*/) { refuse("person.not_admin"); };
constexpr auto experimentOwner = [](const Sender& sender, const auto& request) {
    sender.access.requireOwner(sender.person, request.experiment);
};
constexpr auto trialOwner = [](const Sender& sender, const auto& request) {
    sender.access.requireOwner(sender.person, request.trial);
};
constexpr auto ownerOfAllTrials = [](const Sender& sender, const api::MarkTrials& request) {
    for (const TrialId trial : request.trials) {
        sender.access.requireOwner(sender.person, trial);
    }
};
constexpr auto checkpointOwner = [](const Sender& sender, const auto& request) {
    sender.access.requireCheckpointOwner(sender.person, request.uuid);
};
constexpr auto modelOwner = [](const Sender& sender, const api::ChangeModel& request) {
    sender.access.requireModelOwner(sender.person, request);
};
constexpr auto ownerOfSecrets = [](const Sender& sender, const auto& request) {
    sender.access.requireOwnerOfSecrets(sender.person, request.experiment);
};
constexpr auto ownerOfTrialSecrets = [](const Sender& sender, const auto& request) {
    sender.access.requireOwnerOfSecrets(sender.person, request.trial);
};
constexpr auto ownerOfSecretOutputs = [](const Sender& sender, const auto& request) {
    sender.access.requireOwnerOfSecretOutputs(sender.person, request.uuid, request.path);
};
constexpr auto ownerOfReusedSecrets = [](const Sender& sender, const api::Submit& request) {
    if (request.codeOf) {
        sender.access.requireOwnerOfSecrets(sender.person, *request.codeOf);
    }
};
constexpr auto adminForAnyChange = [](const Sender& sender, const api::ChangeAgent& request) {
    if (!request.assignments.empty() || request.state || request.redials) {
        admin(sender, request);
    }
};
constexpr auto adminForBackup = [](const Sender& sender, const api::PackParcel& request) {
    if (!request.experiment) {
        admin(sender, request);
    }
};

// Where a request runs.

api::Reply maskedFor(const Caller& caller, Database& database, const auto& request, api::Reply reply) {
    if (!caller.isAdmin) {
        ReplyMask(database, caller.person).apply(reply, request);
    }
    return reply;
}

void sendReply(const Services& services, const Caller& caller, const auto& request, api::Reply reply) {
    Surroundings& surroundings = services.surroundings;
    surroundings.reply(caller, maskedFor(caller, surroundings.store.database(), request, std::move(reply)));
}

/// A handler is a method that takes the request, after the caller if it needs that. One that returns nothing keeps the
/// caller, and replies later.
template <class Service, class Handler, class Request>
void callHandler(const Services& services, Service& service, Handler handler, const Caller& caller, Request& request) {
    using Reply = Request::Reply;
    if constexpr (std::is_invocable_r_v<Reply, Handler, Service&, Request&>) {
        sendReply(services, caller, request, Reply((service.*handler)(request)));
    } else if constexpr (std::is_invocable_r_v<Reply, Handler, Service&, const Caller&, Request&>) {
        sendReply(services, caller, request, Reply((service.*handler)(caller, request)));
    } else {
        static_assert(std::is_void_v<decltype((service.*handler)(caller, request))>, "The reply is of the wrong type");
        (service.*handler)(caller, request);
    }
}

/// `prepare` makes the job, on the state thread and after this round's commit.
void offload(const Services& services, SideThread thread, const Caller& caller, std::function<DatabaseJob()> prepare) {
    if (!services.host.offload) {
        services.surroundings.reply(caller, prepare()(services.surroundings.store.database()));
        return;
    }
    services.surroundings.afterCommit.emplace_back(
        [&host = services.host, thread, caller, prepare = std::move(prepare)] {
            host.offload(thread, caller, prepare());
        });
}

/// On the state thread, with a const handler that changes nothing.
constexpr auto stateRead = []<class Service, class Method>(const Services& services, Method Service::* handler,
                                                           const Caller& caller, auto& request) {
    callHandler(services, std::as_const(std::get<Service&>(services.handlers)), handler, caller, request);
};

/// Deletions, and what may have to come before one.
constexpr Overloaded freesRoom{
    [](const auto& /*request*/) { return false; },
    [](const api::ChangeExperiment& request) {
        using enum api::Action;
        return request.action == Delete || request.action == Purge || request.action == Cancel ||
               request.action == Kill;
    },
    [](const api::DeleteCheckpoint& /*request*/) { return true; },
    [](const api::DeleteOutputs& /*request*/) { return true; },
    [](const api::ChangeCheckpoint& request) { return request.isPinned == false; },
    [](const api::ChangeModel& request) { return request.kind == api::ChangeModel::Kind::Delete; },
    [](const api::Reconfigure& request) {
        return std::ranges::any_of(request.assignments,
                                   [](const std::string& one) { return one.find("save_") < one.find('='); });
    },
};

/// The requests of `stateWrite` that a copy of a workspace, or a master without room, answers too.
constexpr Overloaded suitsCopy{
    [](const auto& /*request*/) { return false; },
    [](const api::Shutdown& /*request*/) { return true; },
    [](const api::ReadCheckpoint& /*request*/) { return true; },
    [](const api::ChangeModel& request) { return request.kind == api::ChangeModel::Kind::Get; },
};

/// On the state thread. The handler must refuse, with a Failure, before it has changed anything.
constexpr auto stateWrite = []<class Service, class Method>(const Services& services, Method Service::* handler,
                                                            const Caller& caller, auto& request) {
    const bool letsGo = services.host.hasYielded() && std::same_as<decltype(request), api::RemoveAgent&>;
    if (services.host.whyCopy && !letsGo && !suitsCopy(std::as_const(request))) {
        throw Failure(services.host.whyCopy, true);
    }
    if (freesRoom(std::as_const(request))) {
        services.host.makeRoom();
    } else if (services.surroundings.whyDiskFull && !suitsCopy(std::as_const(request))) {
        throw Failure(services.surroundings.whyDiskFull, false);
    }
    services.surroundings.trickle.hurry();
    try {
        callHandler(services, std::get<Service&>(services.handlers), handler, caller, request);
    } catch (const Failure&) {
        throw;
    } catch (const std::exception& error) {
        throw StateInDoubt(caller, error);
    }
};

/// Beside the state thread, so that a chart never holds up a search. The handler sees what is committed, and the recent
/// points.
constexpr auto readThread = []<class Request>(const Services& services, auto handler, const Caller& caller,
                                              Request& request) {
    Store& store = services.surroundings.store;
    prepareStore(services.surroundings, request);
    offload(services, SideThread::Reads, caller,
            [handler, caller, &store, request = std::move(request)]() -> DatabaseJob {
                return [handler, caller, context = readContextFor(store, request), request](Database& database) {
                    api::Reply reply;
                    // Otherwise a commit that merges tail blocks could take them away between two queries.
                    database.readConsistently(
                        [&] { reply = maskedFor(caller, database, request, handler(database, context, request)); });
                    return reply;
                };
            });
};

/// On a third thread, so that a backup holds up neither searches nor charts.
constexpr auto parcelThread = []<class Request>(const Services& services, auto handler, const Caller& caller,
                                                Request& request) {
    prepareStore(services.surroundings, request);
    DatabaseJob job = [handler, workspace = services.host.requireWorkspace(), request = std::move(request)](
                          Database& database) -> Request::Reply { return handler(workspace, database, request); };
    offload(services, SideThread::Parcels, caller, [job = std::move(job)] { return job; });
};

template <class AnyReader>
constexpr auto readWith = [](Database& database, const ReadContext& context, const auto& request) {
    return AnyReader(database, context).read(request);
};

template <class Request>
constexpr auto route(auto rule, auto thread, auto handler) {
    return [=](const Services& services, const Caller& caller, Request& request) {
        if (!caller.isAdmin) {
            rule(Sender{services.access, caller.person}, request);
        }
        thread(services, handler, caller, request);
    };
}

/// Each request: who may send it, where it runs, and its handler. A type in api::Request must have exactly one row.
constexpr Overloaded routes{
    // The workspace and its master.
    route<api::Subscribe>(anyone, stateRead, &WorkspaceService::subscribe),
    route<api::GetMasterLog>(anyone, stateRead, &WorkspaceService::masterLog),
    route<api::Shutdown>(admin, stateWrite, &WorkspaceService::shutDown),
    route<api::ImportParcel>(anyone, stateWrite, &WorkspaceService::importParcel),
    route<api::PackParcel>(adminForBackup, parcelThread, packParcel),
    route<api::ReadParcel>(anyone, parcelThread, readParcel),
    route<api::AppendToParcel>(anyone, parcelThread, appendToParcel),
    route<api::CheckWorkspace>(admin, parcelThread, checkWorkspace),
    route<api::ListPeople>(anyone, stateRead, &PeopleService::list),
    route<api::ChangePerson>(admin, stateWrite, &PeopleService::change),
    route<api::ListViews>(anyone, stateRead, &ViewService::list),
    route<api::SaveView>(anyone, stateWrite, &ViewService::save),

    // Experiments.
    route<api::Submit>(ownerOfReusedSecrets, stateWrite, &SubmissionService::submit),
    route<api::Reproduce>(ownerOfTrialSecrets, stateWrite, &SubmissionService::reproduce),
    route<api::Recheck>(ownerOfSecrets, stateWrite, &SubmissionService::recheck),
    route<api::ListExperiments>(anyone, stateRead, &ExperimentService::list),
    route<api::GetExperiment>(anyone, stateRead, &ExperimentService::get),
    route<api::GetConfig>(anyone, stateRead, &ExperimentService::config),
    route<api::GetLessons>(anyone, stateRead, &ExperimentService::lessons),
    route<api::ChangeExperiment>(experimentOwner, stateWrite, &ExperimentService::change),
    route<api::Annotate>(experimentOwner, stateWrite, &ExperimentService::annotate),
    route<api::ChangeLabels>(experimentOwner, stateWrite, &ExperimentService::changeLabels),
    route<api::Reconfigure>(experimentOwner, stateWrite, &ExperimentService::reconfigure),
    route<api::Continue>(experimentOwner, stateWrite, &ExperimentService::continueSearch),
    route<api::ReadCode>(ownerOfSecrets, readThread, readWith<Reader>),

    // Trials, and what they have reported.
    route<api::ListTrials>(anyone, stateRead, &TrialService::list),
    route<api::ListQueue>(anyone, stateRead, &TrialService::listQueue),
    route<api::GetTrial>(anyone, stateRead, &TrialService::get),
    route<api::AddTrial>(experimentOwner, stateWrite, &TrialService::add),
    route<api::StopTrial>(trialOwner, stateWrite, &TrialService::stop),
    route<api::KillTrial>(trialOwner, stateWrite, &TrialService::kill),
    route<api::ReviveTrial>(trialOwner, stateWrite, &TrialService::revive),
    route<api::MarkTrials>(ownerOfAllTrials, stateWrite, &TrialService::mark),
    route<api::ListRuns>(anyone, readThread, readWith<Reader>),
    route<api::GetLogs>(anyone, readThread, readWith<Reader>),
    route<api::ListSeries>(anyone, readThread, readWith<Reader>),
    route<api::GetPoints>(anyone, readThread, readWith<Reader>),
    route<api::GetCurves>(anyone, readThread, readWith<ChartReader>),
    route<api::GetRecords>(anyone, readThread, readWith<ChartReader>),
    route<api::GetValuesAt>(anyone, readThread, readWith<SummaryReader>),
    route<api::GetTrialColumns>(anyone, readThread, readWith<ColumnStore>),

    // Checkpoints, outputs and models.
    route<api::ListCheckpoints>(anyone, stateRead, &CheckpointService::list),
    route<api::GetCheckpoint>(anyone, stateRead, &CheckpointService::get),
    route<api::GetCheckpoints>(anyone, stateRead, &CheckpointService::getSeveral),
    route<api::ReadCheckpoint>(ownerOfSecretOutputs, stateWrite, &CheckpointService::download),
    route<api::VerifyCheckpoint>(anyone, stateWrite, &CheckpointService::verify),
    route<api::ChangeCheckpoint>(checkpointOwner, stateWrite, &CheckpointService::change),
    route<api::DeleteCheckpoint>(checkpointOwner, stateWrite, &CheckpointService::remove),
    route<api::ListOutputs>(anyone, stateRead, &CheckpointService::outputs),
    route<api::ListMedia>(anyone, readThread, readWith<MediaReader>),
    route<api::ListTrialsWithMedia>(anyone, readThread, readWith<MediaReader>),
    route<api::DeleteOutputs>(experimentOwner, stateWrite, &CheckpointService::removeOutputs),
    route<api::GetDiskUse>(anyone, stateRead, &CheckpointService::diskUse),
    route<api::ListModels>(anyone, stateRead, &ModelService::list),
    route<api::ChangeModel>(modelOwner, stateWrite, &ModelService::change),

    // Agents.
    route<api::ListAgents>(anyone, stateRead, &AgentService::list),
    route<api::ListSlots>(anyone, stateRead, &AgentService::listSlots),
    route<api::GetGpuHistory>(anyone, stateRead, &AgentService::gpuHistory),
    route<api::AddAgent>(admin, stateWrite, &AgentService::add),
    route<api::ChangeAgent>(adminForAnyChange, stateWrite, &AgentService::change),
    route<api::RemoveAgent>(admin, stateWrite, &AgentService::remove),
    route<api::SetCpuSlots>(admin, stateWrite, &AgentService::setCpuSlots),
    route<api::ExamineAgent>(admin, stateWrite, &AgentService::examine),
    route<api::AskUser>(admin, stateWrite, &AgentService::askUser),
    route<api::AnswerQuestion>(admin, stateWrite, &AgentService::answerQuestion),
    route<api::OfferTrainer>(admin, stateWrite, &AgentService::offerTrainer),
    route<api::WriteTrainer>(admin, stateWrite, &AgentService::writeTrainer),
};

} // namespace

void routeRequest(const Services& services, const Caller& caller, api::Request& request) {
    try {
        std::visit([&](auto& body) { routes(services, caller, body); }, request);
    } catch (const StoreError&) {
        throw;
    } catch (const StateInDoubt&) {
        throw;
    } catch (const Failure& failure) {
        services.surroundings.reply(caller, api::errorOf(failure));
    } catch (const std::exception& error) {
        logWarning(std::string("A request has failed: ") + error.what());
        services.surroundings.reply(caller, api::errorOf(error));
    }
}

} // namespace thresher
