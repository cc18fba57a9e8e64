import { test } from "bun:test"
import { checkRoutes } from "./support"

test("laravel: groups, resources, and every way to name an action", () =>
  checkRoutes(
    "laravel",
    `
    // file: composer.json
    {}
    // file: bootstrap/app.php
    <?php
    return Application::configure()->withRouting(api: __DIR__.'/../routes/api.php');
    // file: app/Http/Controllers/Ponies.php
    <?php
    namespace App\\Http\\Controllers;
    class Ponies {
      function index() {}
      function show() {}
      function __invoke() {}
    }
    // file: app/Providers/Routes.php
    <?php
    Route::group(['prefix' => 'admin'], function () { require base_path('routes/admin.php'); });
    // file: routes/admin.php
    <?php
    Route::view('/desk', 'desk');
    // file: routes/api.php
    <?php
    use App\\Http\\Controllers\\Ponies;
    Route::middleware('auth')->prefix('stable')->group(function () {
      Route::group(['prefix' => '/old/'], function () {
        Route::match(['put', 'patch'], '{id}', 'Ponies@show')->name('show');
      });
      Route::controller(Ponies::class)->group(fn () => Route::get('/', 'index'));
    });
    Route::post('/ride', Ponies::class);
    Route::any('/ping', function () { return Cache::get('/key', 1); });
    Route::apiResource('farms.ponies', Ponies::class)->only(['index', 'show', 'edit']);`,
    `PUT /api/stable/old/{id} show
     PATCH /api/stable/old/{id} show
     GET /api/stable index
     POST /api/ride __invoke
     ANY /api/ping
     GET /admin/desk
     GET /api/farms/{farm}/ponies index
     GET /api/farms/{farm}/ponies/{pony} show`,
  ))

test("rails: resources, scopes, concerns, shallow nesting and drawn files", () =>
  checkRoutes(
    "rails",
    `
    // file: app/controllers/looms_controller.rb
    class LoomsController
      def index; end
      def thread; end
      def hours; end
    end
    // file: app/controllers/office/bobbins_controller.rb
    class Office::BobbinsController
      def destroy; end
    end
    // file: config/routes.rb
    Rails.application.routes.draw do
      root "looms#index"
      concern :threaded do
        post :thread, on: :member
      end
      resources :looms, only: :index, concerns: :threaded do
        collection { get "hours" }
        resources :categories, only: %i[index show], shallow: true
        resource :profile, only: [:show]
      end
      namespace :office do
        draw :office
      end
      scope "/v1", module: "office" do
        resources :bobbins, only: :destroy, param: :code
      end
      match "time" => "looms#hours", via: [:get, :post]
      get "old(/:page)", :controller => "looms", :action => "index"
      get "looms/hours.txt", to: redirect("/")
      mount Jobs::Web, at: "/jobs"
    end
    // file: config/routes/office.rb
    get "desk", to: "/looms#hours"`,
    `GET / index
     GET /looms index
     POST /looms/:id/thread thread
     GET /looms/hours hours
     GET /looms/:loom_id/categories
     GET /categories/:id
     GET /looms/:loom_id/profile
     GET /office/desk hours
     DELETE /v1/bobbins/:code destroy
     GET /time hours
     POST /time hours
     GET /old(/:page) index
     GET /looms/hours.txt
     ANY /jobs/*`,
  ))
